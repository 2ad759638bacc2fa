"""Each system's kind of file that opens a command in a terminal. None needs an administrator."""

import plistlib
import re
import shlex
import subprocess
import zlib
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

_ICON = Path(__file__).parents[1] / "frontends" / "web" / "static" / "art" / "icon.svg"
_MAC_SCRIPT = "gofish.command"


@dataclass(frozen=True)
class Launch:
    name: str
    comment: str
    command: tuple[str, ...]
    folder: Path


def place(system: str, name: str) -> Path:
    """Where a shortcut belongs, on a `system` as sys.platform names it."""
    if system == "win32":
        from win32com.shell import shell, shellcon

        return Path(shell.SHGetFolderPath(0, shellcon.CSIDL_PROGRAMS, None, 0), f"{name}.lnk")
    if system == "darwin":
        return Path.home() / "Applications" / f"{name}.app"
    return user_data_path("applications") / f"{_identifier(name)}.desktop"


def write(path: Path, launch: Launch) -> None:
    writers = {".desktop": _desktop_entry, ".app": _mac_application, ".lnk": _start_menu_link}
    path.parent.mkdir(parents=True, exist_ok=True)
    writers[path.suffix](path, launch)


def starts_the_game(path: Path) -> bool:
    file = path / "Contents" / "Resources" / _MAC_SCRIPT if path.is_dir() else path
    # Without its zero bytes, the UTF-16 of a Windows link reads as ASCII.
    text = file.read_bytes().replace(b"\0", b"") if file.exists() else b""
    return bool(re.search(rb"-m\W+gofish_voice", text))


def _desktop_entry(path: Path, launch: Launch) -> None:
    """The freedesktop.org menu of Linux and the BSDs."""
    quoted = (re.sub(r'["`$\\]', r"\\\g<0>", word) for word in launch.command)
    entries = {
        "Type": "Application",
        "Name": launch.name,
        "Comment": launch.comment,
        "Exec": " ".join(f'"{word}"' for word in quoted).replace("%", "%%"),
        "Path": str(launch.folder),
        "Icon": str(_ICON),
        "Terminal": "true",
        "Categories": "Game;CardGame;",
    }
    escapes = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t"})
    lines = (f"{key}={value.translate(escapes)}\n" for key, value in entries.items())
    path.write_text("[Desktop Entry]\n" + "".join(lines), encoding="utf-8")


def _mac_application(path: Path, launch: Launch) -> None:
    """A bundle that hands a script to Terminal, which is then what asks for the microphone."""
    contents = path / "Contents"
    folder = shlex.quote(str(launch.folder))
    scripts = {
        contents / "Resources" / _MAC_SCRIPT: f"cd {folder}\nexec {shlex.join(launch.command)}",
        contents / "MacOS" / "gofish": (
            f'exec open -a Terminal "$(dirname "$0")/../Resources/{_MAC_SCRIPT}"'
        ),
    }
    for script, lines in scripts.items():
        script.parent.mkdir(parents=True, exist_ok=True)
        script.write_text(f"#!/bin/sh\n{lines}\n", encoding="utf-8")
        script.chmod(0o755)
    description = {
        "CFBundleName": launch.name,
        "CFBundleIdentifier": f"local.{_identifier(launch.name)}",
        "CFBundleExecutable": "gofish",
        "CFBundlePackageType": "APPL",
        # Otherwise a script is taken for an Intel program, and Rosetta is asked for.
        "LSArchitecturePriority": ["arm64", "x86_64"],
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(description))


def _start_menu_link(path: Path, launch: Launch) -> None:
    import pythoncom
    from win32com.shell import shell

    link = pythoncom.CoCreateInstance(
        shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLinkW
    )
    link.SetPath(launch.command[0])
    link.SetArguments(subprocess.list2cmdline(launch.command[1:]))
    link.SetWorkingDirectory(str(launch.folder))
    link.SetDescription(launch.comment)
    try:
        link.QueryInterface(pythoncom.IID_IPersistFile).Save(str(path), 0)
    except pythoncom.com_error as error:
        raise OSError from error


def _identifier(name: str) -> str:
    """Both systems want ASCII here, whatever the name."""
    return f"gofish-{zlib.crc32(name.casefold().encode()):08x}"
