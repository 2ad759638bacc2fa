"""The speech models: which there are, where they are kept, and how they get there.

Only the standard library and two light packages load here, so asking what is present is quick.
"""

from .catalog import CATALOG, DEFAULT_VOICE, Model, default_names, lookup, piper_installed
from .download import DownloadCancelledError
from .install import fetch, megabytes, remove, whole_copy
from .progress import fetch_with_news
from .store import damaged, download_folder, find, is_intact, require, verify

__all__ = [
    "CATALOG",
    "DEFAULT_VOICE",
    "DownloadCancelledError",
    "Model",
    "damaged",
    "default_names",
    "download_folder",
    "fetch",
    "fetch_with_news",
    "find",
    "is_intact",
    "lookup",
    "megabytes",
    "piper_installed",
    "remove",
    "require",
    "verify",
    "whole_copy",
]
