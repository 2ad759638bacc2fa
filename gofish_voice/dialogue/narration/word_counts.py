"""Which words each person asked for, and how often. It is a count, and judges nothing."""

from collections import Counter
from collections.abc import Mapping

from .narrator import Narrator


def tell_word_counts(
    narrator: Narrator, counts: Mapping[tuple[str, str], Counter[str]], key: str, to: int | None
) -> None:
    """`counts` are by person and deck."""
    for (name, deck), asked in counts.items():
        words = (
            narrator.phrase(
                "practice.once" if count == 1 else "practice.times",
                word=word,
                count=narrator.spell(count),
            )
            for word, count in asked.most_common()
        )
        narrator.say(key, to, name=name, deck=deck, words=narrator.listed(words))
