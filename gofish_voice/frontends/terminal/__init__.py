"""The terminal: a rich screen, an append-only one for screen readers, and plain pipes."""

from .detection import reader_is_running
from .frontend import Terminal
