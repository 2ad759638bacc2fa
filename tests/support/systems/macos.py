# ruff: noqa: N802
"""NSSpeechSynthesizer on a Mac whose default voice is not an English one."""

import struct
from pathlib import Path
from types import SimpleNamespace

from . import hum, run_worker

#: Name, locale, gender and pitch, in the system's own order.
VOICES = {
    "com.apple.speech.synthesis.voice.Albert": ("Albert", "en_US", "Neuter", 100),
    "com.apple.voice.compact.de-DE.Anna": ("Anna", "de_DE", "Female", 150),
    "com.apple.speech.synthesis.voice.BadNews": ("Bad News", "en_US", "Neuter", 200),
    "com.apple.eloquence.en-US.Eddy": ("Eddy", "en_US", "Neuter", 250),
    "com.apple.voice.compact.en-AU.Karen": ("Karen", "en_AU", "Female", 300),
    "com.apple.voice.compact.en-ZA.Rishi": ("Rishi", "en_IN", "Male", 350),
}
_pending = []


def aiff_as_macos_writes_it(samples):
    """AIFF-C at 22,050 Hz, tagged "twos", with a filler chunk that puts the sound at byte 4096."""

    def chunk(name, content):
        return name + struct.pack(">I", len(content)) + content

    form = struct.pack(">hIh", 1, len(samples), 16) + bytes.fromhex("400dac44000000000000")
    head = b"AIFC" + chunk(b"FVER", bytes.fromhex("a2805140"))
    head += chunk(b"COMM", form + b"twos\x2cLinear PCM, 16 bit big-endian signed integer\0")
    head += chunk(b"FLLR", bytes(4096 - 32 - len(head)))
    return chunk(b"FORM", head + chunk(b"SSND", bytes(8) + samples.astype(">i2").tobytes()))


class NSObject:
    @classmethod
    def alloc(cls):
        return cls()


class Synthesizer(NSObject):
    _voice = "com.apple.voice.compact.de-DE.Anna"
    availableVoices = staticmethod(VOICES.keys)  # noqa: N815

    @staticmethod
    def attributesForVoice_(voice):
        name, locale, gender, _ = VOICES[voice]
        return {
            "VoiceIdentifier": voice,
            "VoiceName": name,
            "VoiceLocaleIdentifier": locale,
            "VoiceGender": f"VoiceGender{gender}",
        }

    def initWithVoice_(self, _):
        return self

    def setDelegate_(self, delegate):
        self._delegate = delegate

    def voice(self):
        return self._voice

    def setVoice_(self, voice):
        self._voice = voice

    def startSpeakingString_toURL_(self, text, path):
        def finish():
            Path(path).write_bytes(aiff_as_macos_writes_it(hum(text, VOICES[self._voice][-1])))
            self._delegate.speechSynthesizer_didFinishSpeaking_(self, True)

        _pending.append(finish)

    def __getattr__(self, _):
        """Rate, volume and stopping."""
        return lambda *_: None


class Stopper(NSObject):
    addRunLoopStopper_toRunLoop_ = removeRunLoopStopperFromRunLoop_ = print  # noqa: N815

    def init(self):
        return self

    def shouldRun(self):
        return bool(_pending)


def _schedule(_seconds, target, selector, *_):
    _pending.append(lambda: getattr(target, selector.replace(":", "_"))(None))


if __name__ == "__main__":
    loop = SimpleNamespace(
        limitDateForMode_=lambda _: None, runMode_beforeDate_=lambda *_: _pending.pop(0)() or True
    )
    foundation = {
        "NSObject": NSObject,
        "NSDefaultRunLoopMode": None,
        "NSURL": SimpleNamespace(fileURLWithPath_=str),
        "NSDate": SimpleNamespace(dateWithTimeIntervalSinceNow_=float),
        "NSRunLoop": SimpleNamespace(currentRunLoop=lambda: loop),
        "NSTimer": SimpleNamespace(
            scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=_schedule
        ),
    }
    modules = {
        "objc": {"python_method": lambda method: method, "super": super},
        "AppKit": {"NSSpeechSynthesizer": Synthesizer},
        "Foundation": foundation,
        "PyObjCTools": {"AppHelper": SimpleNamespace(stopEventLoop=_pending.clear)},
        "PyObjCTools.AppHelper": {"PyObjCAppHelperRunLoopStopper": Stopper},
    }
    run_worker("nsss", modules)
