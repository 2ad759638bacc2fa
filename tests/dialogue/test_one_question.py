"""Each person has one question before them, can answer it, and can answer no other."""

import random

import pytest
from support.talk import DECK, Talk, next_words

from gofish_voice import Ask, Rank, Rules, parse_players
from gofish_voice.dialogue import Origin, Phase, Place, Priority, Verb
from gofish_voice.dialogue.waiting import Turn

CHAOS = [
    *("yes", "yes", "yes", "no", "no", "ready", "hint", "I don't know", "pause", "undo", "score"),
    *("new game", "let's play pairs", "teach me", "I have to go", "I'm back", "Ben has to go"),
    *(
        "skip Ada",
        "deal Gran in",
        "deal Ben in",
        "step through turns",
        "we have headphones",
        "twos",
    ),
    *("quit", "help", "blah", "go to sleep", "let me answer"),
]
TABLES = [
    ("Ada,Ben,Cy", {"own_devices": True}),
    ("Ada,Ben,Sam:easy", {"own_devices": True, "kids": True}),
    ("Ada+Cy,Ben", {"own_devices": True, "hands": "open"}),
    ("Ada,Ben,Sam:easy", {"hands": "private"}),
]
every_table = pytest.mark.parametrize(("players", "options"), TABLES)


def devices(talk):
    state = talk.conversation.state
    return state.seating.humans if state.own_devices else [None]


def scene_of(talk, seat):
    return talk.conversation.scene(Place.MACHINE if seat is None else seat)


def a_wild_evening(players, options, seed, inputs):
    """Yields after each input. People play, interrupt each other, leave and come back."""
    rng = random.Random(seed)
    rules = Rules(ranks=4, pairs=bool(options.get("kids")), hand_size=2)
    talk = Talk(players, seed=seed, rules=rules, **options)
    talk.conversation.equip(serving=True)
    for _ in range(inputs):
        seats = talk.conversation.state.seating.seats
        seat = rng.randrange(len(seats)) if options.get("own_devices") else None
        scene = scene_of(talk, seat)
        talk(rng.choice(CHAOS) if rng.random() < 0.6 else next_words(scene, rng), seat=seat)
        if talk.conversation.is_closed or not talk.match:
            return
        yield talk


def facts(talk):
    state = talk.conversation.state
    return state.game, state.plan, state.settings, state.waiting, state.proposal, state.pause


@pytest.mark.slow
@every_table
def test_a_yes_answers_only_the_last_question_that_was_told(players, options):
    for seed in range(2):
        told, earlier = {}, {}
        for talk in a_wild_evening(players, options, seed, 100):
            state = talk.conversation.state
            for seat in devices(talk):
                scene = scene_of(talk, seat)
                name, wait = (
                    seat is not None and state.seating.owner(seat),
                    state.pending(Origin.HOST if seat is None else seat),
                )
                for line in talk.seen_by(Place.MACHINE if seat is None else seat):
                    is_vote = line.key.startswith("votes.") and not (
                        state.proposal and seat in (None, *state.proposal.voters)
                    )
                    if line.key == "hint.ask" and not wait.choices:
                        continue
                    if line.key == "hint.ask" and wait.prompt.key == state.waiting.prompt.key:
                        told[name] = wait.prompt.key
                    elif line.priority == Priority.PROMPT and not is_vote:
                        told[name] = line.key
                if scene.choices and name in told and not isinstance(wait, Turn):
                    assert told[name] == wait.prompt.key
                if earlier.get(name, scene.prompt_id) != scene.prompt_id:
                    before = facts(talk)
                    beats = talk.conversation.hear(
                        "yes", Origin.HOST if seat is None else seat, prompt_id=earlier[name]
                    )
                    assert (beats[0].key, facts(talk)) == ("turn.stale", before)
                    talk.conversation.state = state
                earlier[name] = scene.prompt_id


@pytest.mark.slow
@every_table
def test_whoever_is_offered_a_choice_can_make_it(players, options):
    refusals = ("retry.", "turn.not_", "turn.stale", "attendance.you_are_away", "pause.still")
    for seed in range(2):
        for talk in a_wild_evening(players, options, seed, 80):
            state = talk.conversation.state
            assert talk.conversation.scene(Place.PUBLIC).choices == ()
            for seat in [None, *range(len(state.seating.seats) * state.own_devices)]:
                scene, sender = scene_of(talk, seat), Origin.HOST if seat is None else seat
                for choice in scene.choices:
                    beats = talk.conversation.act(choice.intent, sender, scene.prompt_id)
                    talk.conversation.state = state
                    assert beats
                    assert not beats[0].key.startswith(refusals), (scene.prompt, choice)


def go_along(talk, rng):
    """One input from whoever is present and has something to answer."""
    for seat in rng.sample(devices(talk), len(devices(talk))):
        scene = scene_of(talk, seat)
        if scene.choices:
            is_check = scene.phase != Phase.OVER and scene.choices[-1].intent.verb == Verb.NO
            talk(scene.choices[-is_check].phrase, seat=seat, prompt_id=scene.prompt_id)
            return
        if scene.targets:
            talk(next_words(scene, rng) if not talk.conversation.state.lesson else "yes", seat=seat)
            return
    raise AssertionError(f"Nobody can answer: {talk.scene.prompt}")


@pytest.mark.slow
@every_table
def test_from_every_state_the_people_present_can_reach_the_next_deal(players, options):
    rng = random.Random(0)
    for seed in range(2):
        for number, talk in enumerate(a_wild_evening(players, options, seed, 80)):
            state = talk.conversation.state
            if number % 8 and state.in_mid_game:
                continue
            for _ in range(300):
                if talk.conversation.state.deals > state.deals:
                    break
                go_along(talk, rng)
            assert talk.conversation.state.deals > state.deals
            talk.conversation.state = state


def phones(players="Ada,Ben,Cy", **options):
    return Talk(players, own_devices=True, **options)


def test_a_yes_to_a_proposal_does_not_play_an_earlier_hint():
    talk = phones()
    talk("hint", seat=0)
    hinted = talk.conversation.scene(0).prompt_id
    talk("new game", seat=2)
    assert talk.keys_of("yes", seat=0, prompt_id=hinted)[0] == "turn.stale"
    first = talk.match
    talk("yes", seat=0)
    assert (first.game.asks, talk.asks, talk.conversation.state.deals) == ((), (), 2)


def test_a_yes_to_one_proposal_never_carries_the_next():
    talk = phones()
    talk("skip Ada", seat=2)
    first = talk.conversation.scene(1).prompt_id
    assert talk.keys_of("new game", seat=2)[0] == "votes.yours_open"
    assert talk.keys_of("cancel", seat=2)[0] == "votes.withdrawn"
    talk("new game", seat=2)
    talk("yes", seat=1, prompt_id=first)
    assert (talk.match.game.moves, talk.conversation.state.deals) == ((), 1)


def test_a_proposer_is_not_asked_and_is_told_who_refused():
    talk = phones()
    assert talk.keys_of("new game", seat=2) == ["votes.ask"]
    assert talk.conversation.scene(2).choices == ()
    talk("no", seat=1)
    assert talk.seen_by(2)[0].key == "votes.refused"
    assert "Ben" in talk.said("votes.refused").text


def test_a_proposer_s_own_yes_is_told_whom_the_game_waits_for():
    talk = phones()
    talk("new game", seat=2)
    assert talk.keys_of("yes", seat=2) == ["votes.waiting"]
    assert "Ada or Ben" in talk.last[0].text
    assert (talk.seen_by(1), talk.conversation.state.deals) == ([], 1)
    talk("yes", seat=1)
    assert talk.conversation.state.deals == 2


def test_the_host_cannot_confirm_a_check_that_only_a_phone_was_shown():
    talk = phones(deck=DECK)
    talk("hint", seat=0)
    talk("yes")
    assert talk.asks == ()


def test_an_ask_needs_no_answer_to_the_question_over_it():
    talk = phones(deck="9H 9S")
    talk("new game", seat=2)
    assert "votes.lapsed" in talk.keys_of("Ben, any nines?", seat=0)
    assert talk.asks == (Ask(1, Rank.NINE),)


def finish_on_phones(talk):
    rng = random.Random(0)
    while not talk.match.is_over:
        go_along(talk, rng)


def test_someone_who_left_can_say_yes_to_the_next_game():
    talk = phones("Ada,Ben", rules=Rules(ranks=4))
    for words in ("I have to go", "yes"):
        talk(words, seat=1)
    finish_on_phones(talk)
    talk("yes", seat=1)
    talk("yes", seat=0)
    assert (talk.match.players, talk.match.is_over) == (parse_players("Ada,Ben"), False)


def test_someone_who_sat_out_is_not_spoken_to_and_can_be_dealt_in_again():
    talk = phones("Ada,Ben", rules=Rules(ranks=4))
    finish_on_phones(talk)
    talk("no", seat=1)
    talk("yes", seat=0)
    assert talk.keys[-1] == "turn.other"
    finish_on_phones(talk)
    (offer,) = talk.scene.offers
    talk.conversation.act(offer)
    talk("yes", seat=0)
    assert (talk.conversation.state.seating.people, talk.match.is_over) == (["Ada", "Ben"], False)


def test_after_a_lesson_on_phones_the_learner_s_yes_deals_for_everyone():
    talk = phones("Ada,Ben")
    talk("teach me", seat=0)
    talk("yes", seat=1)
    finish_on_phones(talk)
    talk("yes", seat=0)
    assert talk.match.players == parse_players("Ada,Ben")


def test_everyone_is_told_who_paused():
    talk = phones()
    talk("pause", seat=1)
    assert talk.seen_by(0)[0].key == "pause.by"
    assert "Ben" in talk.said("pause.by").text


def test_a_waiting_phone_is_offered_the_skip_of_whoever_holds_up_the_table():
    talk = phones(deck="9H 9S", settings={"answer": True})
    talk("Ben, any nines?", seat=0)
    (skip,) = (each for each in talk.conversation.scene(0).offers if each.verb == Verb.SKIP_PLAYER)
    talk.conversation.act(skip, 0)
    talk("yes", seat=2)
    assert (skip.name, talk.asks) == ("Ben", (Ask(1, Rank.NINE),))
    assert isinstance(talk.conversation.state.waiting, Turn)
