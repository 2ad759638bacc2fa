"""Events and views to lines.

Nothing here is ever given the game. Public lines come from public events and the tabletop, and a
line made from a seat's view or its secret event goes to that seat, so narration cannot leak.
"""
