"""Computer players and hints. They are handed a seat's view, so they cannot cheat."""
