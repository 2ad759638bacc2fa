"""Events and views to beats, and beats to lines.

Nothing here is ever given the game. Public beats come from public events and the tabletop, and a
beat made from a seat's view or its secret event goes to that seat, so narration cannot leak.
"""
