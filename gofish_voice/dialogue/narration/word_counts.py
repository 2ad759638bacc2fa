"""Which words each person asked for, and how often. It is a count, and judges nothing."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from ...engine import Asked, Joined, Left, Player, Rank, Tabletop
from .narrator import Narrator


def count_words(
    first_players: Sequence[Player], rounds: Iterable[Tabletop]
) -> dict[str, Counter[Rank]]:
    """A team's members ask in rotation, and a stand-in's asks are nobody's."""
    players: dict[int, Player | None] = dict(enumerate(first_players))
    counts: dict[str, Counter[Rank]] = {}
    for table in rounds:
        asks: Counter[int] = Counter()
        for event in table.history:
            if isinstance(event, Left | Joined):
                players[event.seat] = event.player
            elif isinstance(event, Asked):
                if (player := players[event.seat]) and not player.is_computer:
                    name = player.members[asks[event.seat] % len(player.members)]
                    counts.setdefault(name, Counter())[event.ask.rank] += 1
                asks[event.seat] += 1
    return counts


def tell_word_counts(
    narrator: Narrator, counts: Mapping[str, Counter[Rank]], to: int | None
) -> None:
    if not counts:
        narrator.say("history.empty", to)
    for name, ranks in counts.items():
        words = (
            narrator.phrase(
                "practice.once" if count == 1 else "practice.times",
                word=narrator.cards.singular(rank),
                count=narrator.spell(count),
            )
            for rank, count in ranks.most_common()
        )
        narrator.say("practice.words", to, name=name, words=narrator.listed(words))
