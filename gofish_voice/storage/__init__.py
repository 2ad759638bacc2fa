"""Settings, saved games and results, in the per-user folder."""

from .files import home_folder, write_atomically
from .setting_values import READERS, RULE_NAMES
from .store import Store

__all__ = ["READERS", "RULE_NAMES", "Store", "home_folder", "write_atomically"]
