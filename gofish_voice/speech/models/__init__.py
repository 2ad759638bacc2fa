"""The speech models: which there are, where they are kept, and how they get there.

Only the standard library and two light packages load here, so asking what is present is quick.
"""

from .catalog import (
    BEST_RECOGNIZER,
    CATALOG,
    DEFAULT_VOICE,
    LIGHT_RECOGNIZER,
    RECOGNIZERS,
    Model,
    default_names,
    lookup,
    megabytes,
    obstacle,
)
from .install import fetch, is_unfinished, mark_unfinished, remove, whole_copy
from .store import (
    choose_recognizer,
    download_folder,
    find,
    is_intact,
    is_noted,
    loading,
    note,
    open_recognizer,
    require,
    verify,
)
