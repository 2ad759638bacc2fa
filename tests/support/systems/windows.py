# ruff: noqa: N802
"""SAPI with voices as other makers register them: attributes missing, or two languages.

The computer has no output device, so only a stream that has been set can be read back.
"""

import wave
from types import SimpleNamespace

from . import RATE, hum, run_worker


class COMError(Exception):
    pass


class Token:
    def __init__(self, description, hertz, **attributes):
        self.Id = rf"HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech\Voices\Tokens\V{hertz}"
        self.hertz = hertz
        self._attributes = attributes | {"": description}

    def GetDescription(self):
        return self.GetAttribute("")

    def GetAttribute(self, name):
        if self._attributes.get(name) is None:
            raise COMError("SPERR_NOT_FOUND")
        return self._attributes[name]


def _microsoft(name, hertz, language, gender):
    description = f"Microsoft {name} Desktop - Some language (Some country)"
    return Token(description, hertz, Language=language, Gender=gender, Age="Adult")


TOKENS = [
    _microsoft("Hedda", 100, "407", "Female"),
    Token("Bare", 150),
    Token("Alan", 200, Language="409;9"),
    Token(None, 250, Language="809", Gender="Female"),
    _microsoft("David", 300, "409", "Male"),
    _microsoft("Zira", 350, "409", "Female"),
]


class Speaker:
    Voice = TOKENS[4]
    _stream = None

    @property
    def AudioOutputStream(self):
        if self._stream is None:
            raise COMError("SPERR_NOT_FOUND")
        return self._stream

    @AudioOutputStream.setter
    def AudioOutputStream(self, stream):
        self._stream = stream

    def GetVoices(self):
        return TOKENS

    def Speak(self, text):
        self.AudioOutputStream.file.writeframes(hum(text, self.Voice.hertz))


class FileStream:
    def Open(self, path, _mode):
        self.file = wave.open(path, "wb")  # noqa: SIM115
        self.file.setparams((1, 2, RATE, 0, "NONE", ""))

    def close(self):
        self.file.close()


if __name__ == "__main__":
    classes = {"SAPI.SPVoice": Speaker, "SAPI.SPFileStream": FileStream}
    client = {"CreateObject": lambda name: classes[name](), "GetEvents": lambda *_: None}
    modules = {
        "comtypes": {"client": SimpleNamespace(**client)},
        "comtypes.client": client,
        "comtypes.gen": {"SpeechLib": SimpleNamespace(SSFMCreateForWrite=3)},
        "pythoncom": {"PumpWaitingMessages": lambda: None},
    }
    run_worker("sapi5", modules)
