"""Computer players and hints. They are handed a seat's view, so they cannot cheat."""

from .advice import Advice, Reason, advise, possible_asks, sure_asks
from .computer import Computer
from .knowledge import Known, known_hands
