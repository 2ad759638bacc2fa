"""Settings, saved games and results, in the per-user folder."""

from .files import decoded, home_folder, make_folder, write_atomically
from .games import Listing
from .setting_values import READERS, SWITCHES
from .store import Store
