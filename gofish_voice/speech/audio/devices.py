"""Speakers and microphones, by miniaudio, which needs no system package.

miniaudio converts rates and channels, so every device looks alike from here. It does not say
reliably when one goes away, and a sound server may move a stream to a stand-in without a word.
So a stream is checked from outside: blocks must keep coming, and its device must stay listed.
"""

import contextlib
import ctypes
import functools
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Generator
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Protocol

import miniaudio
import numpy as np
from miniaudio import ffi, lib

from ..clock import REAL_TIME
from ..errors import SpeechError
from .waveform import Samples

Kind = Literal["speaker", "microphone"]

# PulseAudio keeps one block ahead of a speaker, so that is all the delay a busy machine may cause.
_BLOCK_MS = {"speaker": 40, "microphone": 20}
_BLOCKS_KEPT = {"speaker": 3, "microphone": 50}
_STALL_SECONDS = 2.0
_LIST_EVERY_SECONDS = 2.0
# Not the null backend, which pretends to work, nor JACK, which complains on stderr.
_BACKENDS = [
    miniaudio.Backend[name]
    for name in (
        "WASAPI", "DSOUND", "WINMM", "COREAUDIO", "SNDIO", "AUDIO4", "OSS", "PULSEAUDIO", "ALSA"
    )
]  # fmt: skip
# What PulseAudio and ALSA list when there is no real device.
_DUMMIES = ("auto_null", "auto_null.monitor", "null")


@dataclass(frozen=True)
class Device:
    name: str = field(compare=False)
    address: bytes = field(repr=False)
    default: bool = field(compare=False)

    @property
    def system_name(self) -> str:
        """The address as text, which it is on every system, though in UTF-16 on Windows."""
        return self.address.replace(b"\0", b"").decode(errors="replace")

    @property
    def loopback(self) -> bool:
        """Whether this "microphone" only repeats what some speaker plays."""
        return self.system_name.endswith(".monitor")


class Connection(Protocol):
    """A running source or sink."""

    @property
    def device(self) -> Device: ...

    def check(self) -> None:
        """Raise SpeechError if the device has gone. Call it a few times a second."""

    def close(self) -> None: ...


#: Given a rate and `receive`, hands it each recorded block. `receive` must be quick.
Source = Callable[[int, Callable[[Samples], None]], Connection]
#: Given a rate and `fill`, plays what `fill(count)` returns. `fill` must be quick.
Sink = Callable[[int, Callable[[int], Samples]], Connection]


class SoundSystem:
    """This machine's devices. Where none is given, the system's default is followed."""

    clock = REAL_TIME

    def devices(self, kind: Kind) -> list[Device]:
        """What is plugged in now, the system's default first."""
        return _list(kind)

    def find(self, kind: Kind, name: str | None = None) -> Device:
        """The default device, or the one that has `name` as its name or as part of it alone."""
        present = self.devices(kind)
        if name is None:
            if not present:
                raise SpeechError(f"voice.{kind}.absent")
            return present[0]
        wanted = name.strip().casefold()
        matches = [
            each
            for each in present
            if wanted in (each.name.casefold(), each.system_name.casefold())
        ] or [each for each in present if wanted in each.name.casefold()]
        if len(matches) != 1:
            raise SpeechError(f"voice.{kind}.{'ambiguous' if matches else 'unknown'}", name=name)
        return matches[0]

    def sink(self, device: Device | None = None) -> Sink:
        return lambda rate, fill: _OpenDevice(
            "speaker", device, rate, lambda count: fill(count).tobytes()
        )

    def source(self, device: Device | None = None) -> Source:
        return lambda rate, receive: _OpenDevice(
            "microphone", device, rate, lambda block: receive(np.frombuffer(block, np.float32))
        )


class _OpenDevice:
    def __init__(self, kind: Kind, device: Device | None, rate: int, blocks: Any) -> None:
        self._kind = kind
        self.device = device or SoundSystem().find(kind)
        self._last_block = self._last_check = self._last_listed = time.monotonic()
        # A stream that names its device is never moved to another by the system.
        address = None
        if device:
            address = ffi.new("ma_device_id*")
            ffi.memmove(address, device.address, len(device.address))
        opener = miniaudio.PlaybackDevice if kind == "speaker" else miniaudio.CaptureDevice
        try:
            self._stream = opener(
                miniaudio.SampleFormat.FLOAT32,
                nchannels=1,
                sample_rate=rate,
                buffersize_msec=_BLOCK_MS[kind],
                callback_periods=_BLOCKS_KEPT[kind],
                device_id=address,
                backends=_BACKENDS,
                app_name="Go Fish",
            )
            callback = self._relay(blocks)
            next(callback)
            self._stream.start(callback)
        except miniaudio.MiniaudioError as error:
            raise SpeechError(f"voice.{kind}.refused", name=self.device.name) from error

    def _relay(self, blocks: Callable[[Any], Any]) -> Generator[Any, Any, None]:
        reply = None
        while True:
            request = yield reply
            self._last_block = time.monotonic()
            reply = blocks(request)

    def check(self) -> None:
        now = time.monotonic()
        if now - self._last_check > _STALL_SECONDS / 2:
            self._last_block = now  # We were held up ourselves: the machine slept, or is busy.
        self._last_check = now
        gone = now - self._last_block > _STALL_SECONDS
        if not gone and now - self._last_listed > _LIST_EVERY_SECONDS:
            self._last_listed = now
            gone = self.device not in _list(self._kind)
        if gone:
            raise SpeechError(f"voice.{self._kind}.stopped", name=self.device.name)

    def close(self) -> None:
        # Closing a device that has vanished can block for ever.
        closing = threading.Thread(target=self._stream.close, daemon=True)
        closing.start()
        closing.join(1)


def _list(kind: Kind) -> list[Device]:
    _silence_alsa()
    context = ffi.new("ma_context*")
    backends = ffi.new("ma_backend[]", [backend.value for backend in _BACKENDS])
    if lib.ma_context_init(backends, len(_BACKENDS), ffi.NULL, context) != lib.MA_SUCCESS:
        return []
    try:
        infos, count = ffi.new("ma_device_info**"), ffi.new("ma_uint32*")
        wanted, unwanted = (infos, count), (ffi.NULL, ffi.NULL)
        lists = wanted + unwanted if kind == "speaker" else unwanted + wanted
        if lib.ma_context_get_devices(context, *lists) != lib.MA_SUCCESS:
            return []
        found = [_describe(infos[0][index]) for index in range(count[0])]
    finally:
        lib.ma_context_uninit(context)
    names = Counter(device.name for device in found)
    real = [
        replace(each, name=f"{each.name} ({each.system_name})") if names[each.name] > 1 else each
        for each in found
        if each.system_name not in _DUMMIES
    ]
    return sorted(real, key=lambda device: not device.default)


def _describe(info: Any) -> Device:
    address = bytes(ffi.buffer(ffi.addressof(info.id)))
    return Device(ffi.string(info.name).decode(errors="replace"), address, bool(info.isDefault))


@functools.cache
def _silence_alsa() -> object:
    """Stop ALSA from printing its search for a card. The cache keeps the library loaded."""
    alsa = None
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            alsa = ctypes.CDLL("libasound.so.2")
            # Any harmless C function will do; a Python one could be called after Python exits.
            alsa.snd_lib_error_set_handler(ctypes.CDLL(None).getpid)
    return alsa
