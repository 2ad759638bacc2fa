"""Before a deal: keeps the form of who plays and how, and asks only for what it lacks."""

from dataclasses import asdict, replace
from typing import Any

from ...engine import MAX_SEATS, Player, SetupError, format_players, parse_players
from ...plan import Plan, chosen_rules, usual_rules
from ..intents import Lineup, RuleChange
from ..narration.narrator import lineup, phrase
from ..step import Step
from ..waiting import Guess, HandStyle, NameCheck, Names, Opponents, TableCheck, Wait
from . import lobby, plans

_OLDEST_FOR_KIDS_GAME = 7


def fill(step: Step, form: Lineup) -> None:
    """Take the form as it now stands. If it cannot be played, the earlier form is kept."""
    asked = step.state.waiting
    try:
        if step.state.game and not step.state.form:
            step.update(plan=replace(step.state.plan, hands=None))
        form = _from_seats(form) if form.seats else form
        form = _without_unnamed(step, form) if form.people == ("",) else form
        plan = _plan(step, form)
    except SetupError as error:
        step.narrator.quote(error)
        step.prompt()
        return
    if step.state.game:
        lobby.sit_down(step, None)
    earlier = step.state.form or Lineup()
    step.update(form=form)
    if not form.people and not form.seats:
        plans.adopt(step, replace(plan, players=()))
        if news := dict(set(form.changes) - set(earlier.changes)):
            step.say("setup.changed", changes=plans.describe(step, news))
        step.wait_for(asked if isinstance(asked, Names) else Names(step.narrator.line("setup.who")))
    elif form.doubtful:
        step.wait_for(NameCheck(step.narrator.line("setup.is_name", name=form.doubtful[0])))
    elif form.unnamed:
        key = "setup.who_else" if any(form.unnamed) else "setup.your_name"
        step.wait_for(Names(step.narrator.line(key)))
    else:
        # After a question about names, suggest the rest, to keep set-up to three questions.
        was_slow = isinstance(asked, NameCheck) or (earlier.unnamed and form.people[1:])
        is_offer = isinstance(asked, TableCheck) or was_slow or _youngest(form) or not form.sure
        _ask_the_rest(step, form, plan, bool(is_offer), greet=form.people != earlier.people)


def change(step: Step, _: Wait, said: RuleChange) -> None:
    form, changes = _form(step), dict(said.changes)
    if changes.get("hands") == "team":
        del changes["hands"]
        form = replace(form, teams=(form.people,), seats=None)
    earlier = {} if "standard" in changes else dict(form.changes)
    if "animals" in changes:
        earlier.pop("cards", None)
    fill(step, replace(form, changes=tuple((earlier | changes).items()), sure=True))


def same_players(step: Step) -> None:
    state = step.state
    hands = state.plan.hands or state.settings.hands
    step.update(plan=replace(state.plan, hands=hands))
    fill(step, replace(_form(step), seats=format_players(state.settings.players), sure=True))


def add_computers(step: Step, count: int) -> None:
    form = _form(step)
    computers = (*(form.computers or ()), *[(None, None)] * count)
    fill(step, replace(form, computers=computers, seats=None, sure=True))


def check_name(step: Step, _: NameCheck, yes: bool) -> None:
    form = _form(step)
    people = tuple(name for name in form.people if yes or name != form.doubtful[0])
    fill(step, replace(form, people=people, doubtful=form.doubtful[1:], sure=True))


def name_nobody_else(step: Step) -> None:
    fill(step, _without_unnamed(step, _form(step)))


def deal(step: Step) -> None:
    form = _form(step)
    step.update(plan=_plan(step, form))
    lobby.deal(step, announced=True)
    step.update(form=form)  # It can be corrected until the first ask.


def ask_what_to_change(step: Step) -> None:
    step.wait_for(TableCheck(step.narrator.line("setup.what_change")))


def retry_who(step: Step) -> None:
    if step.state.out_of_tries:
        form, friend = _form(step), phrase("words.nameless")
        form = _without_unnamed(step, replace(form, people=form.people or ("",)))
        key = "setup.who_offer" if form.speaker != _form(step).speaker else "setup.nobody_else"
        step.ask_aside(Guess(step.narrator.line(key, name=friend), form))
    else:
        step.say("setup.who_retry")


def retry_opponents(step: Step) -> None:
    name = plans.free_character(_form(step).people, step.state.language)
    step.say("setup.against_retry", name=name)


def retry_hands(step: Step) -> None:
    if step.state.out_of_tries:
        offer = step.narrator.line("setup.hands_offer")
        step.ask_aside(Guess(offer, RuleChange((("hands", "open"),))))
    else:
        step.say("setup.hands_retry")


def _form(step: Step) -> Lineup:
    return step.state.form or Lineup()


def _without_unnamed(step: Step, form: Lineup) -> Lineup:
    """A speaker who gives no name is called Friend. Others who have none are left out."""
    friend = step.state.language.text("wording.words.nameless")
    return replace(
        form,
        people=tuple(name or friend for name in form.people if not name.isdigit()),
        ages=tuple((name or friend, age) for name, age in form.ages if not name.isdigit()),
        speaker=friend if "" in form.people else form.speaker,
    )


def _ask_the_rest(step: Step, form: Lineup, plan: Plan, is_offer: bool, greet: bool) -> None:
    narrator, seats = step.narrator, sum(not player.is_computer for player in plan.players)
    question: Wait | None = None
    is_alone = form.computers == () and len(form.people) == 1
    if is_alone:
        step.say("setup.needs_opponent")
    if is_alone or (form.computers is None and seats < MAX_SEATS):
        name = plans.free_character(form.people, step.state.language)
        key = "setup.against_many" if seats > 1 else "setup.against_one"
        question = Opponents(narrator.line(key, name=name))
    elif seats > 1 and not (plan.hands or step.state.own_devices):
        question = HandStyle(narrator.line("setup.hands"))
    if question and not is_offer:
        if greet:
            step.say("setup.hello", people=[*form.people])
        step.wait_for(question)
        return
    _read_back(step, form, plan)
    if is_offer:
        step.wait_for(TableCheck(narrator.line("setup.shall_deal")))
    else:
        deal(step)


def _from_seats(form: Lineup) -> Lineup:
    players = parse_players(form.seats or "")
    people = [player for player in players if not player.is_computer]
    computers = tuple((player.name, player.level) for player in players if player.is_computer)
    return replace(
        form,
        people=tuple(plans.names_of(people)),
        teams=tuple(player.members for player in people if player.members[1:]),
        computers=computers if players[1:] else None,
        seats=form.seats if players[1:] else None,
    )


def _youngest(form: Lineup) -> str | None:
    """The youngest player, if the kids' game would suit them."""
    name, age = min(form.ages, key=lambda each: each[1], default=(None, 0))
    return name if age <= _OLDEST_FOR_KIDS_GAME and name not in form.unnamed else None


def _plan(step: Step, form: Lineup) -> Plan:
    """The form as a game, with the usual choice wherever it is blank. Raises SetupError."""
    state, said = step.state, dict(form.changes)
    changes: dict[str, Any] = {}
    if (youngest := _youngest(form)) and said.get("kids", True):
        changes = {"kids": True, "first": youngest}
        # Between two players, remembering gives no edge for a head start to make up.
        if len({age for _, age in form.ages}) > 1 and (form.people[2:] or form.computers):
            changes["head_start"] = youngest
    changes |= said
    if changes.get("kids") == state.plan.kids:
        del changes["kids"]  # Choosing it again would undo rules that flags have set.
    plan = plans.changed(step, replace(state.plan, players=()), changes)
    players = _players(step, form, said.get("level") or state.level or plans.usual_level(plan))
    if (plan.rules.hand_size or 0) * len(players) > plan.rules.spare(plan.rules.deck_size):
        step.say("setup.smaller_hands")
        plan = replace(plan, rules=replace(plan.rules, hand_size=None))
    plan = replace(plan, players=players)
    if players:
        plans.check_plan(plan, state.language)
    return plan


def _players(step: Step, form: Lineup, level: Any) -> tuple[Player, ...]:
    if form.seats:
        players = parse_players(form.seats)
        chosen = dict(form.changes).get("level")
        return tuple(replace(p, level=level) if p.level and chosen else p for p in players)
    named = [name for name in form.people if name not in form.unnamed]
    teams = {name: team for team in form.teams for name in team}
    seats = [[each for each in teams.get(name, [name]) if each in named] for name in named]
    people = [
        Player("+".join(seat)) for name, seat in zip(named, seats, strict=True) if name == seat[0]
    ]
    # One seat cannot play alone.
    computers = form.computers or [(None, None)] * (len(people) == 1)
    return plans.with_computers(people, computers if people else (), level, step.state.language)


def _read_back(step: Step, form: Lineup, plan: Plan) -> None:
    ages = dict(form.ages)
    seats = [
        phrase("setup.aged", name=each.name, age=ages[each.name]) if each.name in ages else each
        for each in plan.players
        if not each.is_computer
    ]
    computers = [each for each in plan.players if each.is_computer]
    sides = [seats] if seats and len(plan.players) > 2 else [[seat] for seat in seats]
    first, *second = [*sides, lineup(computers, levels=True)] if computers else sides
    table = phrase("setup.versus", people=first, computers=second[0]) if second else first
    usual = {"kids": False, **asdict(usual_rules(plan.kids))}
    dealt = plans.as_dealt(plan, step.state.own_devices)
    chosen = {
        "kids": plan.kids,
        "cards": plan.cards and plan.cards.name,
        **asdict(chosen_rules(plan)),
    }
    del chosen["head_start_points"], chosen["fit_deck"]
    chosen |= {"hands": dealt.hands, "first": plan.first} if seats[1:] else {}
    options = {name: value for name, value in chosen.items() if value != usual.get(name)}
    key = "setup.table_with" if options else "setup.table"
    step.say(key, players=table, options=plans.describe(step, options))
