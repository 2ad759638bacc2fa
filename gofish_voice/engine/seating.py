"""Who plays each seat as people come and go. Seat numbers never shift, and cards are not known."""

from dataclasses import dataclass, replace

from .errors import IllegalMoveError, Refusal
from .events import Joined, Left
from .moves import Join, Leave, Return, SeatMove
from .players import MAX_TEAM_SIZE, Player
from .rules import MAX_SEATS, MIN_SEATS


@dataclass(frozen=True, slots=True)
class Seat:
    """The books are the `owner`'s, whoever plays. `player` is None while the seat stands empty."""

    owner: Player
    player: Player | None

    @property
    def present(self) -> tuple[str, ...]:
        """The owner's members who are playing it now."""
        playing = self.player.members if self.player else ()
        return tuple(name for name in self.owner.members if name in playing)

    @property
    def absent(self) -> tuple[str, ...]:
        return tuple(name for name in self.owner.members if name not in self.present)

    @property
    def stand_in(self) -> Player | None:
        return None if self.present else self.player


Seats = tuple[Seat, ...]


def reseat(seats: Seats, move: SeatMove) -> tuple[Seats, Left | Joined]:
    """The seats after a move, and the news of it. Raises IllegalMoveError."""
    event: Left | Joined
    match move:
        case Leave():
            seat, event = _leave(seats, move)
        case Return():
            seat, event = _return(seats, move)
        case Join():
            seat, event = _join(seats, move)
    return (*seats[: event.seat], seat, *seats[event.seat + 1 :]), event


def find(seats: Seats, name: str) -> tuple[int, str] | None:
    """The seat that someone plays or has left, and their name as it is spelt there."""
    for number, seat in enumerate(seats):
        for member in (*seat.owner.members, *(seat.player.members if seat.player else ())):
            if member.casefold() == name.casefold():
                return number, member
    return None


def _leave(seats: Seats, move: Leave) -> tuple[Seat, Left]:
    number, name = _known(seats, move.name)
    seat = seats[number]
    _require(name not in seat.absent, Refusal.AWAY)
    player = move.stand_in
    if others := [member for member in seat.present if member != name]:
        player = Player("+".join(others))
    elif player:
        _require(player.is_computer, Refusal.NOT_A_COMPUTER)
        _require(not find(seats, player.name), Refusal.NAME_TAKEN)
    else:
        _require(sum(bool(each.player) for each in seats) > MIN_SEATS, Refusal.TOO_FEW_SEATS)
    return replace(seat, player=player), Left(number, name, player)


def _return(seats: Seats, move: Return) -> tuple[Seat, Joined]:
    number, name = _known(seats, move.name)
    seat = seats[number]
    _require(name in seat.absent, Refusal.NOT_AWAY)
    playing = (member for member in seat.owner.members if member in (name, *seat.present))
    player = replace(seat.owner, name="+".join(playing))
    return replace(seat, player=player), Joined(number, name, player, returning=True)


def _join(seats: Seats, move: Join) -> tuple[Seat, Joined]:
    newcomer, number = move.player, len(seats) if move.seat is None else move.seat
    _require(not any(find(seats, name) for name in newcomer.members), Refusal.NAME_TAKEN)
    owner = player = newcomer
    if move.seat is None:
        _require(len(seats) < MAX_SEATS, Refusal.TABLE_FULL)
    else:
        _require(0 <= number < len(seats), Refusal.NO_SUCH_SEAT)
        _require(not newcomer.is_computer, Refusal.NOT_A_PERSON)
        if not (seat := seats[number]).owner.is_computer:
            team = (*seat.owner.members, *newcomer.members)
            _require(seat.player is not None, Refusal.AWAY)
            _require(len(team) <= MAX_TEAM_SIZE, Refusal.TEAM_FULL)
            owner = Player("+".join(team))
            player = Player("+".join((*seat.present, *newcomer.members)))
    return Seat(owner, player), Joined(number, newcomer.name, player, returning=False)


def _known(seats: Seats, name: str) -> tuple[int, str]:
    if found := find(seats, name):
        return found
    raise IllegalMoveError(Refusal.NO_SUCH_PLAYER)


def _require(condition: bool, otherwise: Refusal) -> None:
    if not condition:
        raise IllegalMoveError(otherwise)
