"""A conversation to talk to in tests, and a player who can finish any game."""

import random

from gofish_voice.dialogue import KIDS_RULES, Conversation, Expecting, Origin
from gofish_voice.engine import SUITS, Rules, parse_cards, parse_players
from gofish_voice.plan import Plan
from gofish_voice.settings import Settings

# Dealt in turn to Ada and Sam. The pond begins with a four and then a king.
DECK = "9H 9S 9D 2C 4C 2D 4D 5C KC 5D KD 7C AC 7D 4H KH"


def text_of(lines):
    return " ".join(map(str, lines))


class Talk:
    def __init__(self, players="Ada,Sam:hard", *, deck="", seed=1, rules=None, **options):
        kids, hands = options.pop("kids", False), options.pop("hands", None)
        settings = Settings(**options.pop("settings", {}))
        seats = parse_players(players) if players else ()
        plan = Plan(
            seats,
            rules or (KIDS_RULES if kids else Rules()),
            kids,
            hands,
            options.pop("cards", None),
        )
        self.conversation = Conversation(
            plan, settings, seed=seed, deck=parse_cards(deck), **options
        )
        self.lines, self._staged = [], None
        self.opening = self.note(self.conversation.start())

    def __call__(self, text, spoken=False, sure=True, seat=None, prompt_id=None):
        sender = seat if seat is not None else Origin.ROOM if spoken else Origin.HOST
        return self.note(self.conversation.hear(text, sender, sure, prompt_id))

    def note(self, beats):
        self.beats, self.last = beats, self.conversation.lines(beats)
        self.lines += self.last
        return text_of(self.last)

    @property
    def keys(self):
        """The wording keys of the last reply, in order."""
        return [line.key for line in self.last]

    @property
    def all_keys(self):
        """Those of every reply so far."""
        return [line.key for line in self.lines]

    def keys_of(self, text, **how):
        """Say something, and give the keys of its reply."""
        self(text, **how)
        return self.keys

    def said(self, key):
        """The one line of the last reply that has this key."""
        (line,) = (line for line in self.last if line.key == key)
        return line

    def seen_by(self, viewer):
        """The last reply as a viewer gets it."""
        return self.conversation.lines(self.beats, viewer)

    @property
    def match(self):
        return self.conversation.match

    @property
    def asks(self):
        return self.match.game.asks

    @property
    def scene(self):
        """Staged once for each state, as that costs more than playing a move."""
        if self._staged is not self.conversation.state:
            self._staged, self._scene = self.conversation.state, self.conversation.scene()
        return self._scene

    def finish(self, seed=0):
        rng = random.Random(seed)
        for _ in range(20_000):
            if self.match.is_over:
                return text_of(self.lines)
            self(next_words(self.scene, rng))
        raise AssertionError("the game did not end")


def next_words(scene, rng):
    """Something that moves the game on, chosen from what the scene shows."""
    if scene.context.expecting != Expecting.ASK or not scene.targets:
        return "yes"
    group, target = rng.choice(scene.hand), rng.choice(scene.targets)
    held = [card.suit for card in group.cards]
    suit = rng.choice([scene.deck.suit(suit) for suit in SUITS if suit not in held])
    name = scene.context.players[target].members[0]
    return f"{name}, any {group.plural} {suit if scene.plan.rules.exact else ''}"
