"""`gofish games`: every unfinished game, the latest first. It shows no cards."""

import argparse
import json
import re
import shlex
import sys

from ..dialogue.narration.words import book_noun
from ..engine import Seat, format_players
from ..language import Language
from ..storage import Listing, Store


def run(args: argparse.Namespace) -> int:
    language, store = args.language, Store()
    listings = store.listings()
    for notice in store.take_notices():
        print(language.tell(notice), file=sys.stderr)
    if args.json:
        print(json.dumps([_fields(listing) for listing in listings]))
    elif not listings:
        print(language.text("cli.games.none"))
    else:
        for number, listing in enumerate(listings, 1):
            print(_sentence(number, listing, language))
        players = format_players(listings[0].game.match.first_players)
        print(language.text("cli.games.how", command=_resume_command(players)))
    return 0


def _resume_command(players: str) -> str:
    """Safe to paste into a shell, whatever the names hold."""
    if re.fullmatch(r"\w[\w ,:+.'-]*", players):
        return f'gofish --resume --players "{players}"'
    if sys.platform == "win32":  # No quoting is safe in both PowerShell and Command Prompt.
        return "gofish --resume"
    return f"gofish --resume --players={shlex.quote(players)}"


def _fields(listing: Listing) -> dict[str, object]:
    match = listing.game.match
    seats = zip(match.seats, match.scores, strict=True)
    return {
        "players": [
            {"name": seat.owner.name, "level": seat.owner.level, "points": points}
            for seat, points in seats
        ],
        "saved": listing.saved.isoformat(timespec="seconds"),
        "in_play": listing.in_play,
    }


def _sentence(number: int, listing: Listing, language: Language) -> str:
    match = listing.game.match
    counts_points = match.rules.match_to or any(match.head_starts)
    noun = "point" if counts_points else book_noun(match.rules)
    players = "; ".join(
        language.text(
            f"cli.games.{_kind(seat)}",
            name=language.listed(seat.owner.members),
            level=seat.owner.level,
            points=language.counted(points, noun),
        )
        for seat, points in zip(match.seats, match.scores, strict=True)
    )
    key = "cli.games.in_play" if listing.in_play else "cli.games.game"
    when = listing.saved.strftime(language.text("cli.games.when"))
    return language.text(key, number=number, players=players, when=when)


def _kind(seat: Seat) -> str:
    return "left" if not seat.present else "computer" if seat.owner.level else "person"
