"""The questions before a deal: who, against whom and, for several people, how they hold cards."""

from collections.abc import Callable
from dataclasses import replace

from ...engine import MAX_SEATS, Player, SetupError, parse_players
from ..floor import Floor, Handler, Question, yes_or_no
from ..intents import Lineup, RuleChange
from ..language import ENGLISH
from ..narration.reports import describe_players
from ..understanding import Expecting, check_names
from ..wording import entry, listed
from .plans import changed, check_plan, default_level, free_character, names_of, with_computers

_MISSES_BEFORE_OFFER = 3


class Setup:
    """Fills in `floor.plan`, then calls `done`."""

    def __init__(self, floor: Floor, done: Callable[[], None]) -> None:
        self._floor = floor
        self._done = done
        self._people: tuple[Player, ...] = ()
        # A level that was named before there was a computer to give it to.
        self.level: str | None = None

    def ask_who(self, offer_last: bool = True) -> None:
        floor = self._floor
        last = floor.settings.players if offer_last else ()
        floor.plan = replace(floor.plan, players=())
        on: dict[str, Handler] = {"lineup": lambda intent: self._take(intent)}
        if last:
            same = Lineup(seats=",".join(map(str, last)))
            for name in ("yes", "same-players", "continue"):
                on[name] = lambda _: self._take(same, floor.settings.hands)
            on["no"] = lambda _: self.ask_who(offer_last=False)
        prompt = floor.line(
            "setup.who_again" if last else "setup.who", players=describe_players(last)
        )
        choices = ("yes",) if last else ()
        floor.wait_for(Question(Expecting.NAMES, prompt, on, choices, retry=self._retry_who))

    def _retry_who(self, misses: int) -> None:
        floor = self._floor
        if misses < _MISSES_BEFORE_OFFER - floor.kids:
            floor.say("setup.who_retry")
            return
        offer = floor.line("setup.who_offer", name=entry("words.nameless"))
        floor.ask_aside(None, yes_or_no(offer, lambda: self._take(Lineup(("",))), floor.prompt))

    def _take(self, lineup: Lineup, hands: str | None = None) -> None:
        try:
            self._seat(lineup, hands)
        except SetupError as error:
            self._floor.refuse(error)
            self._floor.prompt()

    def _seat(self, lineup: Lineup, hands: str | None) -> None:
        floor = self._floor
        if lineup.seats:
            plan = replace(floor.plan, players=parse_players(lineup.seats))
            floor.plan = changed(plan, {"hands": floor.plan.hands or hands, "level": self.level})
            self._ask_hands()
            return
        if lineup.people:
            self._people = self._checked(lineup.people)
            floor.say("setup.hello", people=listed(names_of(self._people)))
        if lineup.computers is None and len(self._people) < MAX_SEATS:
            self._ask_opponents()
            return
        level = self.level or default_level(floor.plan)
        players = with_computers(self._people, lineup.computers or (), level)
        if len(players) == 1:
            floor.say("setup.needs_opponent")
            return
        plan = replace(floor.plan, players=players)
        check_plan(plan, ENGLISH)
        floor.plan = plan
        self._ask_hands()

    def _checked(self, names: tuple[str, ...]) -> tuple[Player, ...]:
        if "" in names and len(names) > 1:
            raise SetupError(entry("names.me"))
        people = tuple(Player(name or entry("words.nameless")) for name in names)
        if len(people) > MAX_SEATS:
            self._floor.plan.rules.cards_dealt(len(people))
        check_names(people, ENGLISH)
        return people

    def _ask_opponents(self) -> None:
        floor, name = self._floor, free_character(names_of(self._people))
        on: dict[str, Handler] = {
            "lineup": lambda intent: self._take(intent),
            "no": lambda _: self._take(Lineup(computers=())),
        }
        for agreement in ("yes", "continue", "dont-know", "add-computer"):
            on[agreement] = lambda _: self._take(Lineup(computers=((None, None),)))
        key = "setup.against_one" if len(self._people) == 1 else "setup.against_many"
        floor.wait_for(
            Question(
                Expecting.OPPONENTS,
                floor.line(key, name=name),
                on,
                ("yes", "no"),
                retry=lambda _: floor.say("setup.against_retry", name=name),
            )
        )

    def _ask_hands(self) -> None:
        floor = self._floor
        people = sum(not player.is_computer for player in floor.plan.players)
        if people < 2 or floor.plan.hands or floor.own_devices:
            self._done()
            return

        def choose(intent: RuleChange) -> None:
            try:
                floor.plan = changed(floor.plan, dict(intent.changes))
            except SetupError as error:
                floor.refuse(error)
            self._ask_hands()

        def retry(misses: int) -> None:
            if misses < _MISSES_BEFORE_OFFER - floor.kids:
                floor.say("setup.hands_retry")
                return
            opened = RuleChange((("hands", "open"),))
            offer = floor.line("setup.hands_offer")
            floor.ask_aside(None, yes_or_no(offer, lambda: choose(opened), floor.prompt))

        prompt, choices = floor.line("setup.hands"), ("team", "open", "private")
        floor.wait_for(
            Question(Expecting.HANDS, prompt, {"change-rules": choose}, choices, retry=retry)
        )
