"""The data files that hold all wording and grammar, so that logic has no English in it."""

import pkgutil
import tomllib
from functools import cache
from typing import Any


@cache
def load(name: str) -> dict[str, Any]:
    data = pkgutil.get_data(__package__, f"english/{name}.toml")
    assert data is not None
    return tomllib.loads(data.decode())
