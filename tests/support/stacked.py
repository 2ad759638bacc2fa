"""Games dealt from hands that a test spells out."""

import random

from gofish_voice.engine import Game, Rules, parse_cards, shuffled_deck


def stacked_deck(*hands, pond="", ranks=13):
    """A deck that deals these equal hands, first seat first, with `pond` on top of the pond."""
    dealt = [card for cards in zip(*map(parse_cards, hands), strict=True) for card in cards]
    return shuffled_deck(ranks, random.Random(0), [*dealt, *parse_cards(pond)])


def stacked_game(*hands, pond="", **options):
    if not options.get("authors"):
        options["hand_size"] = len(parse_cards(hands[0]))
    rules = Rules(**options)
    return Game(len(hands), stacked_deck(*hands, pond=pond, ranks=rules.ranks), rules)


def hand(game, seat):
    return " ".join(map(str, game.view(seat).hand))
