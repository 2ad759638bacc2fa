"""The compiled libraries that some computers lack, or have and cannot load.

pyproject.toml leaves each out where it has no wheel, so none may be imported at the top of a
module that play needs.
"""

import ctypes
import os
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from .errors import SpeechError

_LONGEST_PATH = 1024
_KNOWN_AS = {
    "ctranslate2": "Whisper",
    "onnx": "ONNX",
    "onnxruntime": "ONNX Runtime",
    "piper": "Piper",
    "pywebrtc_audio": "WebRTC",
    "vosk": "Vosk",
}


def installed(module: str) -> bool:
    return find_spec(module) is not None


def load(module: str) -> Any:
    """The module, or a SpeechError that tells why it cannot be had."""
    # Read when ONNX Runtime loads, which would otherwise report its use to its maker.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        return import_module(module)
    except (ImportError, OSError) as error:
        if isinstance(error, ModuleNotFoundError):
            cause = "absent"
        else:
            # These wheels need MSVCP140.dll, which comes with neither Python nor Windows.
            cause = "windows_runtime" if sys.platform == "win32" else "broken"
        raise fault(cause, module, reason=error) from error


def onnx_session(path: Path, threads: int, **settings: object) -> Any:
    """A quiet ONNX Runtime session. `settings` are more of its options."""
    runtime = load("onnxruntime")
    runtime.disable_telemetry_events()
    runtime.set_default_logger_severity(4)
    options = runtime.SessionOptions()
    for name, value in dict(settings, intra_op_num_threads=threads, log_severity_level=4).items():
        setattr(options, name, value)
    # A thread that spins while it waits holds up any other that shares its core.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return runtime.InferenceSession(path, options, ["CPUExecutionProvider"], enable_fallback=False)


def fault(cause: str, module: str, **details: object) -> SpeechError:
    library = _KNOWN_AS.get(module.partition(".")[0], module)
    return SpeechError(f"models.library.{cause}", library=library, **details)


def openable(folder: Path) -> str:
    """A name for Vosk and eSpeak, which on Windows open only ASCII paths, and so not Zoë's."""
    if sys.platform == "win32" and not str(folder).isascii():
        short = ctypes.create_unicode_buffer(_LONGEST_PATH)
        ctypes.windll.kernel32.GetShortPathNameW(str(folder), short, _LONGEST_PATH)
        if not (short.value and short.value.isascii()):  # A disk may keep no short names.
            raise SpeechError("models.library.accented_path", folder=folder)
        return short.value
    return str(folder)
