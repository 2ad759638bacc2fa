"""The terminal: a rich screen, an append-only one for screen readers, and plain pipes."""

from .frontend import Terminal
from .reader import reader_is_running
