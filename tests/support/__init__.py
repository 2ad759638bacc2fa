"""What several test folders share."""

import os
import shutil


def missing(what):
    """Skip on a user's machine; CI installs everything, so there it is a failure."""
    import pytest  # Not at the top: the benchmarks use this package without it.

    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing")
    pytest.skip(f"needs {what}")


def require_program(*names):
    """The path of the first of these programs that is installed."""
    for name in names:
        if path := shutil.which(name):
            return path
    return missing(names[0])
