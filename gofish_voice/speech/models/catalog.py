"""Every model that can be downloaded, pinned by revision, size and SHA-256.

The pins are the whole of the trust: a file from a mirror or a proxy is as good as the original
when it matches, and is thrown away when it does not.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ...message import Message
from .. import libraries
from ..errors import SpeechError
from .unpack import convert_parakeet, convert_whisper, copy_files, unzip

HUB = "https://huggingface.co"
DEFAULT_VOICE = "ljspeech"
BEST_RECOGNIZER, LIGHT_RECOGNIZER = "parakeet", "whisper"

_PARAKEET = f"{HUB}/nvidia/parakeet-tdt-0.6b-v3/resolve/541d1f99c6b0c3cd0b11a95167540bb8edefd82b"
_WHISPER = f"{HUB}/openai/whisper-base/resolve/e37978b90ca9030d5170a5c07aadb050351a65bb"
_PIPER = f"{HUB}/rhasspy/piper-voices/resolve/787e2bde51f316fdd6727dbe37b765f37c766413/en"
_KOKORO = (
    f"{HUB}/onnx-community/Kokoro-82M-v1.0-ONNX/resolve/1939ad2a8e416c0acfeecc08a694d14ef25f2231"
)
_KOKORO_SPEAKERS = {
    "af_heart": "d583ccff3cdca2f7fae535cb998ac07e9fcb90f09737b9a41fa2734ec44a8f0b",
    "am_michael": "1d1f21dd8da39c30705cd4c75d039d265e9bc4a2a93ed09bc9e1b1225eb95ba1",
    "af_bella": "f69d836209b78eb8c66e75e3cda491e26ea838a3674257e9d4e5703cbaf55c8b",
    "am_puck": "fcf73c989033e9233e0b98713eca600c8c74dcc1614b37009d5450ff4a2274a0",
    "bf_emma": "669fe0647f9dd04fcab92f1439a40eeb4c8b4ab1f82e4996fe3d918ce4a63b73",
    "bm_george": "c4b235a4c1f2cd3b939fed08b899ce9385638b763f7b73a59616c4fc9bd6c9bc",
    "af_sky": "4435255c9744f3f31659e0d714ab7689bf65d9e77ec1cce060f083912614f0b9",
    "ef_dora": "f66ec66bd295acb18372e37008533a9a3228483ccd294e7538d5d9294ac9a532",
    "em_alex": "27809e9eafdcbcfff90a3016c697568676531de2a2c39cee29c96c7bd6b83e95",
    "ff_siwis": "a35f5675ad08948e326ae75fd0ea16ba5d0042e4f76b5f3d1df77d0a48c54861",
}


@dataclass(frozen=True)
class RemoteFile:
    url: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]


@dataclass(frozen=True)
class Model:
    name: str
    kind: Literal["recognizer", "voice"]
    files: tuple[RemoteFile, ...]
    #: Makes the model's folder (second argument) out of the downloaded files (first argument).
    build: Callable[[Path, Path], None] = copy_files
    #: A glob for what else its folder may be called when someone puts it in place themselves.
    other_folders: str | None = None
    #: The modules that convert and run it.
    libraries: tuple[str, ...] = ()
    #: Its languages, or none for a recognizer that takes them all.
    speaks: tuple[str, ...] = ()
    #: Bytes of free memory that a game needs with it, where that could be too much.
    memory: int = 0

    @property
    def size(self) -> int:
        """Bytes to download."""
        return sum(file.size for file in self.files)

    @property
    def title(self) -> Message:
        return Message(f"models.title.{self.kind}", name=self.name)

    def check_libraries(self) -> None:
        """Raise what loading the model would, so that nobody waits for a download in vain."""
        for module in self.libraries:
            libraries.load(module)

    def fault(self, key: str, **details: object) -> SpeechError:
        return SpeechError(key, model=self.title, name=self.name, **details)


def _voice(name: str, path: str, weights: tuple[int, str], config: tuple[int, str]) -> Model:
    stem = path.replace("/", "-")
    url = f"{_PIPER}/{path}/{stem}.onnx"
    files = (RemoteFile(url, *weights), RemoteFile(f"{url}.json", *config))
    return Model(name, "voice", files, copy_files, stem, ("piper",), ("en",))


_MODELS = (
    Model(
        "parakeet",
        "recognizer",
        (
            RemoteFile(
                f"{_PARAKEET}/tokenizer.json",
                1_159_960,
                "bd321b096832a3f270bd3b2a88823957920f1a5c5ada71114a26ea729d0cbe91",
            ),
            RemoteFile(
                f"{_PARAKEET}/model.safetensors",
                2_508_311_120,
                "3a2026366188c8c68598edbbff92f8d11590a08e0ae2e6775544e7b07d6a5e11",
            ),
        ),
        convert_parakeet,
        libraries=("onnxruntime", "onnx"),
        memory=1_300_000_000,
    ),
    Model(
        "whisper",
        "recognizer",
        (
            RemoteFile(
                f"{_WHISPER}/config.json",
                1_983,
                "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1",
            ),
            RemoteFile(
                f"{_WHISPER}/tokenizer.json",
                2_480_466,
                "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
            ),
            RemoteFile(
                f"{_WHISPER}/model.safetensors",
                290_403_936,
                "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
            ),
        ),
        convert_whisper,
        "*whisper*",
        ("ctranslate2",),
    ),
    Model(
        "vosk",
        "recognizer",
        (
            RemoteFile(
                "https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15.zip",
                41_205_931,
                "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
            ),
        ),
        unzip,
        "vosk-model*-en-*",
        ("vosk",),
        ("en",),
    ),
    _voice(
        "ljspeech",
        "en_US/ljspeech/medium",
        (63_531_379, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
        (4_972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
    ),
    _voice(
        "john",
        "en_US/john/medium",
        (63_531_379, "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988"),
        (4_965, "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a"),
    ),
    _voice(
        "cori",
        "en_GB/cori/high",
        (114_219_352, "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903"),
        (4_963, "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec"),
    ),
    Model(
        "kokoro",
        "voice",
        (
            RemoteFile(
                f"{_KOKORO}/onnx/model.onnx",
                325_532_232,
                "8fbea51ea711f2af382e88c833d9e288c6dc82ce5e98421ea61c058ce21a34cb",
            ),
            RemoteFile(
                f"{_KOKORO}/tokenizer.json",
                3_497,
                "77a02c8e164413299b4b4c403b14f8e0e1c1b727db4d46a09d6327b861060a34",
            ),
            *(
                RemoteFile(f"{_KOKORO}/voices/{name}.bin", 522_240, sha256)
                for name, sha256 in _KOKORO_SPEAKERS.items()
            ),
        ),
        libraries=("piper",),
        speaks=("en", "es", "fr"),
    ),
)
CATALOG = {model.name: model for model in _MODELS}


def lookup(name: str) -> Model:
    """The model of that name, in any letter case."""
    if model := CATALOG.get(name.strip().lower()):
        return model
    raise SpeechError("models.unknown", name=name, names=", ".join(CATALOG))


def piper_installed() -> bool:
    return libraries.installed("piper")


def obstacle(name: str) -> SpeechError | None:
    """Why this computer cannot run the model now, if it cannot. No library is loaded."""
    import psutil

    model = lookup(name)
    for module in model.libraries:
        if not libraries.installed(module):
            return libraries.fault("absent", module)
    if (free := psutil.virtual_memory().available) < model.memory:
        return model.fault("models.no_memory", needed=megabytes(model.memory), free=megabytes(free))
    return None


def default_names() -> tuple[str, ...]:
    """All that the best default game uses. Whisper also compares voice prints."""
    voices = (DEFAULT_VOICE,) if piper_installed() else ()
    return *voices, LIGHT_RECOGNIZER, *(() if obstacle(BEST_RECOGNIZER) else (BEST_RECOGNIZER,))


def megabytes(size: int) -> int:
    return round(size / 1e6)
