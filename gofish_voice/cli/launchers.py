"""Each system's kind of file that opens a command in a terminal. None needs an administrator."""

import plistlib
import re
import shlex
import shutil
import subprocess
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

_ICON = Path(__file__).parents[1] / "frontends" / "web" / "static" / "art" / "icon.svg"


@dataclass(frozen=True)
class Launch:
    name: str
    comment: str
    command: tuple[str, ...]
    folder: Path


class DesktopEntry:
    """The freedesktop.org menu of Linux and the BSDs."""

    kind = "desktop"

    def __init__(self, name: str) -> None:
        self.path = user_data_path("applications") / f"{_identifier(name)}.desktop"

    def write(self, launch: Launch) -> None:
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
        self.path.write_text("[Desktop Entry]\n" + "".join(lines), encoding="utf-8")

    def starts(self, program: str) -> bool:
        return f'"{program}"'.encode() in self.path.read_bytes()

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)


class MacApplication:
    """A bundle that hands a script to Terminal, which is then what asks for the microphone."""

    kind = "macos"

    def __init__(self, name: str) -> None:
        self.path = Path.home() / "Applications" / f"{name}.app"
        self._script = self.path / "Contents" / "Resources" / "gofish.command"

    def write(self, launch: Launch) -> None:
        contents = self.path / "Contents"
        folder = shlex.quote(str(launch.folder))
        scripts = {
            self._script: f"cd {folder}\nexec {shlex.join(launch.command)}",
            contents / "MacOS" / "gofish": (
                f'exec open -a Terminal "$(dirname "$0")/../Resources/{self._script.name}"'
            ),
        }
        for path, lines in scripts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"#!/bin/sh\n{lines}\n", encoding="utf-8")
            path.chmod(0o755)
        description = {
            "CFBundleName": launch.name,
            "CFBundleIdentifier": f"local.{_identifier(launch.name)}",
            "CFBundleExecutable": "gofish",
            "CFBundlePackageType": "APPL",
            # Otherwise a script is taken for an Intel program, and Rosetta is asked for.
            "LSArchitecturePriority": ["arm64", "x86_64"],
        }
        (contents / "Info.plist").write_bytes(plistlib.dumps(description))

    def starts(self, program: str) -> bool:
        return self._script.exists() and program.encode() in self._script.read_bytes()

    def remove(self) -> None:
        if self.path.exists():
            shutil.rmtree(self.path)


class StartMenuLink:
    kind = "windows"

    def __init__(self, name: str) -> None:
        from win32com.shell import shell, shellcon

        programs = shell.SHGetFolderPath(0, shellcon.CSIDL_PROGRAMS, None, 0)
        self.path = Path(programs, f"{name}.lnk")

    def write(self, launch: Launch) -> None:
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
            link.QueryInterface(pythoncom.IID_IPersistFile).Save(str(self.path), 0)
        except pythoncom.com_error as error:
            raise OSError from error

    def starts(self, program: str) -> bool:
        return program.encode("utf-16-le") in self.path.read_bytes()

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)


def launcher_for(name: str) -> DesktopEntry | MacApplication | StartMenuLink:
    if sys.platform == "win32":
        return StartMenuLink(name)
    return MacApplication(name) if sys.platform == "darwin" else DesktopEntry(name)


def _identifier(name: str) -> str:
    """Both systems want ASCII here, whatever the name."""
    return f"gofish-{zlib.crc32(name.casefold().encode()):08x}"
