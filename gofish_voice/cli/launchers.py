"""Each system's kind of file that opens a command in a terminal. None needs an administrator."""

import html
import re
import shlex
import subprocess
import tomllib
import zlib
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

_ICON = Path(__file__).parents[1] / "frontends" / "web" / "static" / "art" / "icon.svg"
_TEMPLATES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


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
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".lnk":
        _start_menu_link(path, launch)
        return
    slots = _mac_slots(launch) if path.suffix == ".app" else _desktop_slots(launch)
    for name, template in _TEMPLATES[path.suffix].items():
        file = path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(template.format_map(slots), encoding="utf-8")
        if template.startswith("#!"):
            file.chmod(0o755)


def starts_the_game(path: Path) -> bool:
    file = path / "Contents" / "Resources" / "gofish.command" if path.is_dir() else path
    # Without its zero bytes, the UTF-16 of a Windows link reads as ASCII.
    text = file.read_bytes().replace(b"\0", b"") if file.exists() else b""
    return bool(re.search(rb"-m\W+gofish_voice", text))


def _desktop_slots(launch: Launch) -> dict[str, str]:
    quoted = (re.sub(r'["`$\\]', r"\\\g<0>", word) for word in launch.command)
    command = " ".join(f'"{word}"' for word in quoted).replace("%", "%%")
    slots = vars(launch) | {"command": command, "icon": _ICON}
    escapes = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t"})
    return {name: str(value).translate(escapes) for name, value in slots.items()}


def _mac_slots(launch: Launch) -> dict[str, str]:
    return {
        "name": html.escape(launch.name),
        "identifier": _identifier(launch.name),
        "command": shlex.join(launch.command),
        "folder": shlex.quote(str(launch.folder)),
    }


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
