"""What several test folders share."""

import os
import shutil

import pytest


def missing(what):
    """Skip on a user's machine; CI installs everything, so there it is a failure."""
    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing")
    pytest.skip(f"needs {what}")


def require_program(*names):
    """The path of the first of these programs that is installed."""
    for name in names:
        if path := shutil.which(name):
            return path
    return missing(names[0])
