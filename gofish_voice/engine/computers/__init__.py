"""Computer players and hints. They are handed a seat's view, so they cannot cheat."""

from .advice import Advice, Reason, advise, possible_asks
from .computer import Computer

__all__ = ["Advice", "Computer", "Reason", "advise", "possible_asks"]
