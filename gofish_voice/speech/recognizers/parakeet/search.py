"""A beam search through Parakeet's frames, for its best few transcripts.

At each frame a draft either adds a piece of text or adds nothing, and then moves on by up to four
frames. Drafts that sound the same and reach the same frame are added together.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from heapq import nlargest
from math import exp, inf, log1p
from typing import NamedTuple

from ..recognition import Array
from .network import Network
from .steering import Alphabet, Awaiting, Favouring

_DRAFTS = 10
_TRIES = 24
_PIECES_A_FRAME = 3
_LEAST_MOVE = -2.5  # nats
_BOOST_TO_COME = 6.0  # nats


@dataclass(eq=False)
class Draft:
    """`state` is the predictor's: from before `piece` until `prediction` has been made."""

    written: str
    heard: str
    piece: int
    state: Array
    boost: float = 0.0
    prediction: Array | None = None
    longer: dict[int, "Draft"] = field(default_factory=dict)


class Path(NamedTuple):
    """`ended` is the frame at which its last word did."""

    draft: Draft
    score: float
    ended: int


class Search:
    """Paths that fall more than `width` nats behind are dropped."""

    def __init__(
        self, network: Network, alphabet: Alphabet, steering: Awaiting | Favouring, width: float
    ) -> None:
        self._network, self._alphabet = network, alphabet
        self._steering, self._width = steering, width

    def run(self, sounds: Array) -> list[Path]:
        """Likeliest first."""
        start = Draft("", "", self._network.blank, self._network.first_state)
        arriving: list[dict[str, Path]] = [{} for _ in range(len(sounds) + 1)]
        arriving[0][""] = Path(start, 0.0, 0)
        for frame, sound in enumerate(sounds):
            for _ in range(_PIECES_A_FRAME):
                if not (paths := self._keeping_up(arriving[frame:])):
                    break
                arriving[frame] = {}
                for step, path in self._steps(paths, sound, frame):
                    _add(arriving[min(frame + step, len(sounds))], path)
        for draft, _, _ in arriving[-1].values():
            draft.boost = self._steering.boost(draft.heard, ended=True)
        ends = _best((path for path in arriving[-1].values() if path.draft.boost > -inf), _DRAFTS)
        return sorted(ends, key=lambda path: -path.score)

    def _keeping_up(self, arriving: list[dict[str, Path]]) -> list[Path]:
        """Of the paths at the first frame, the best that are not far behind any path at all."""
        if not arriving[0]:
            return []
        least = max(_merit(path) for each in arriving for path in each.values()) - self._width
        likeliest = max(path.score for each in arriving for path in each.values())
        paths = _best(arriving[0].values(), _DRAFTS)
        return [path for path in paths if _merit(path) > least or path.score > likeliest - 1]

    def _steps(self, paths: list[Path], sound: Array, frame: int) -> Iterator[tuple[int, Path]]:
        """Each way on from these paths, and how many frames it moves by."""
        pieces, moves = self._network.join(sound, self._predictions(paths), self._alphabet.bars)
        floor = _merit(paths[0]) - self._width
        tries = {}
        for path, scores, lengths in zip(paths, pieces, moves.tolist(), strict=True):
            draft, score, ended = path
            likely = [(step, odds) for step, odds in enumerate(lengths) if odds > _LEAST_MOVE]
            for step, odds in likely:
                yield max(step, 1), Path(draft, score + scores.item(-1) + odds, ended)
            for piece in self._next_pieces(draft, scores, min(floor - _merit(path), -2)):
                tries[Path(self._extended(draft, piece), score + scores.item(piece), ended)] = (
                    likely
                )
        for path in _best(tries, _TRIES):
            is_word = self._alphabet.heard[path.draft.piece]
            for step, odds in tries[path]:
                yield (
                    step,
                    Path(path.draft, path.score + odds, frame + step if is_word else path.ended),
                )

    def _predictions(self, paths: list[Path]) -> list[Array]:
        if new := [path.draft for path in paths if path.draft.prediction is None]:
            made = self._network.predict([each.piece for each in new], [each.state for each in new])
            for draft, prediction, state in zip(new, *made, strict=True):
                draft.prediction, draft.state = prediction, state
        return [path.draft.prediction for path in paths if path.draft.prediction is not None]

    def _next_pieces(self, draft: Draft, scores: Array, least: float) -> set[int]:
        found = set()
        for group, most in self._steering.choices(draft.heard, scores, least):
            likely = group[scores[group] > least - _BOOST_TO_COME]
            found.update(nlargest(most, likely.tolist(), key=scores.item))
        return found

    def _extended(self, draft: Draft, piece: int) -> Draft:
        if piece not in draft.longer:
            written = draft.written + self._alphabet.written[piece]
            heard = draft.heard + self._alphabet.heard[piece]
            boost = self._steering.boost(heard)
            draft.longer[piece] = Draft(written, heard, piece, draft.state, boost)
        return draft.longer[piece]


def _best(paths: Iterable[Path], count: int) -> list[Path]:
    """By merit, but always with the likeliest, so that other talk is written as it was said."""
    ranked = sorted(paths, key=_merit, reverse=True)
    likeliest = nlargest(2, ranked, key=lambda path: path.score)
    return list(dict.fromkeys(ranked[: count - 2] + likeliest))


def _merit(path: Path) -> float:
    return path.score + path.draft.boost


def _add(paths: dict[str, Path], path: Path) -> None:
    if same := paths.get(path.draft.heard):
        draft, score, ended = same if same.score > path.score else path
        path = Path(draft, score + log1p(exp(-abs(same.score - path.score))), ended)
    paths[path.draft.heard] = path
