"""Answers to questions about the game on the table. None of them changes anything."""

from collections.abc import Sequence

from ...engine import Ask, Asked, Booked, Event, Fished, Player, View, advise, possible_asks
from ..floor import Floor
from ..intents import Command
from ..language import spell_number
from ..wording import amount, counted, entry, listed, phrase

_RECENT_ASKS = 3


class Reports:
    """`seat` is who is asking. `to` is the audience for public facts: a seat on its own device."""

    def __init__(self, floor: Floor) -> None:
        self._floor = floor
        self._places: dict[int | None, tuple[int, int]] = {}

    def hand(self, intent: Command, seat: int | None, to: int | None) -> None:
        floor = self._floor
        owner = seat if intent.target is None else intent.target
        if owner is None:
            floor.say("hand.nobody", to)
        elif owner != seat and (floor.secret or owner not in floor.humans or to is not None):
            floor.say("hand.secret", to, name=floor.name(owner))
            self.counts(intent, seat, to)
        elif intent.rank is None:
            self.read_hand(owner)
        else:
            held = floor.game.view(owner).groups().get(intent.rank)
            self._has(owner, floor.cards.group(held) if held else floor.cards.some(0, intent.rank))

    def read_hand(self, seat: int) -> None:
        groups = self._floor.game.view(seat).groups().values()
        self._has(seat, listed(map(self._floor.cards.group, groups)) or entry("hand.empty"))

    def _has(self, seat: int, cards: str) -> None:
        floor = self._floor
        key = "hand.you" if floor.secret or seat == floor.you else "hand.other"
        floor.say(key, seat, name=floor.name(seat), cards=cards)

    def books(self, intent: Command, seat: int | None, to: int | None) -> None:
        floor = self._floor
        if intent.target is None and not any(floor.game.books):
            floor.say("report.none_yet", to, book=entry(f"words.{floor.cards.book}")[0])
        else:
            for owner in self._seats(intent):
                books = floor.game.books[owner]
                ranks = listed(map(floor.cards.plural, sorted(set(books))))
                floor.say(
                    f"report.books_{floor.person(owner)}",
                    to,
                    name=floor.name(owner),
                    books=floor.cards.books(len(books)),
                    ranks=phrase("report.ranks", cards=ranks) if books else "",
                )
        if floor.sitting and floor.rules.match_to:
            scores, goal = self.scores(floor.sitting.match.scores), floor.rules.match_to
            floor.say("end.match", to, scores=scores, goal=spell_number(goal))

    def standing(self) -> None:
        floor = self._floor
        counts = [len(books) for books in floor.game.books]
        if not floor.kids:
            floor.say("report.books", books=floor.cards.books(), scores=self.scores(counts))
            return
        for seat, count in enumerate(counts):
            key = f"report.books_{floor.person(seat)}"
            floor.say(key, name=floor.name(seat), books=floor.cards.books(count), ranks="")

    def scores(self, counts: Sequence[int]) -> str:
        return ", ".join(
            phrase("report.score", name=self._floor.called(seat), count=amount(count))
            for seat, count in enumerate(counts)
        )

    def counts(self, intent: Command, seat: int | None, to: int | None) -> None:
        floor, game = self._floor, self._floor.game
        if intent.target is None and not floor.rules.authors:
            key = "report.pond" if game.pond_size else "report.pond_empty"
            floor.say(key, to, cards=counted(game.pond_size, "card"))
        for owner in self._seats(intent):
            cards = counted(game.hand_sizes[owner], "card")
            floor.say(
                f"report.cards_{floor.person(owner)}", to, name=floor.name(owner), cards=cards
            )

    def turn(self, intent: Command, seat: int | None, to: int | None) -> None:
        floor, turn = self._floor, self._floor.game.turn
        if turn is None:
            floor.say("turn.over", to)
        else:
            floor.say(f"turn.whose_{floor.person(turn)}", to, name=floor.name(turn))

    def players(self, intent: Command, seat: int | None, to: int | None) -> None:
        self._floor.say("report.players", to, players=describe_players(self._floor.players, True))

    def undo(self, intent: Command, seat: int | None, to: int | None) -> None:
        self._floor.say("report.undo", to)

    def hint(self, intent: Command, seat: int | None, to: int | None) -> None:
        floor = self._floor
        if seat is None or floor.game.is_over or not floor.game.hand_sizes[seat]:
            self.turn(intent, seat, to)
            return
        advice = advise(floor.game.view(seat))
        ask = advice.ask
        details = {"target": floor.name(ask.target), "ranks": floor.cards.plural(ask.rank)}
        floor.say("hint.ask", seat, cards=floor.cards.wanted(ask), **details)
        floor.say(f"hint.{advice.reason.name}", seat, **details)

    def history(self, intent: Command, seat: int | None, to: int | None) -> None:
        moves = self._moves()
        matching = [
            (asked, rest)
            for asked, rest in moves
            if intent.target in (None, asked.seat) and intent.rank in (None, asked.ask.rank)
        ]
        if not matching:
            self._floor.say("history.no_match" if moves else "history.empty", to)
        shown = _RECENT_ASKS
        if matching == moves:
            # At a big table, go back as far as the speaker's own last ask.
            own = [at for at, (asked, _) in enumerate(moves) if asked.seat == seat]
            shown = max(shown, len(moves) - own[-1]) if own else shown
        for asked, rest in matching[-shown:]:
            self._recall(asked, rest, to)

    def earlier(self, intent: Command, seat: int | None, to: int | None) -> None:
        self._step(-1, to)

    def later(self, intent: Command, seat: int | None, to: int | None) -> None:
        self._step(1, to)

    def _step(self, step: int, to: int | None) -> None:
        moves, moment = self._moves(), self._floor.moment
        placed, place = self._places.get(to, (-1, 0))
        place = (place if placed == moment else len(moves)) + step
        if not moves:
            self._floor.say("history.empty", to)
        elif 0 <= place < len(moves):
            self._places[to] = moment, place
            self._recall(*moves[place], to)
        else:
            self._floor.say("history.first" if place < 0 else "history.last", to)

    def _moves(self) -> list[tuple[Asked, list[Event]]]:
        moves: list[tuple[Asked, list[Event]]] = []
        for event in self._floor.game.view(0).history:
            if isinstance(event, Asked):
                moves.append((event, []))
            elif moves:
                moves[-1][1].append(event)
        return moves

    def _recall(self, asked: Asked, rest: list[Event], to: int | None) -> None:
        floor = self._floor
        caught = any(isinstance(event, Fished) and event.caught for event in rest)
        floor.say(
            "history.hit" if asked.given else "history.catch" if caught else "history.miss",
            to,
            asker=floor.called(asked.seat),
            target=floor.called(asked.ask.target),
            cards=floor.cards.wanted(asked.ask),
            count=spell_number(asked.given),
        )
        book = entry(f"words.{floor.cards.book}")[0]
        for event in rest:
            if isinstance(event, Booked):
                floor.say("history.booked", to, book=book, cards=floor.cards.plural(event.rank))

    def _seats(self, intent: Command) -> Sequence[int]:
        return range(len(self._floor.players)) if intent.target is None else [intent.target]


def example_ask(floor: Floor, view: View, ask: Ask | None = None) -> str:
    """A whole ask that this seat could make, so it must go to that seat alone."""
    ask = ask or possible_asks(view)[0]
    target = floor.players[ask.target].members[0]
    return phrase("turn.example", target=target, any=floor.cards.any_of(ask))


def describe_players(players: Sequence[Player], levels: bool = False) -> str:
    """ "Ada and Ben against Sam"."""
    people = listed(name for player in players if not player.level for name in player.members)
    computers = listed(
        phrase("setup.computer", name=player.name, level=player.level) if levels else player.name
        for player in players
        if player.level
    )
    if people and computers:
        return phrase("setup.versus", people=people, computers=computers)
    return people or computers
