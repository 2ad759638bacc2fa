"""Who is at the table and how they hold their cards: facts that everyone there knows."""

from dataclasses import dataclass
from functools import cached_property

from ..engine import Player, Seat


@dataclass(frozen=True)
class Seating:
    seats: tuple[Seat, ...] = ()
    open_hands: bool = False
    watched: bool = False  # Someone who sits this game out follows it on their own device.

    @cached_property
    def players(self) -> tuple[Player, ...]:
        return tuple(seat.player or seat.owner for seat in self.seats)

    @cached_property
    def humans(self) -> list[int]:
        """The seats that people are playing now."""
        return [at for at in self.owned_by_people if self.seats[at].present]

    @property
    def people(self) -> list[str]:
        return [name for at in self.humans for name in self.seats[at].present]

    @property
    def absent(self) -> tuple[str, ...]:
        return tuple(name for at in self.owned_by_people for name in self.seats[at].absent)

    @property
    def you(self) -> int | None:
        """The seat that is spoken to as "you": the only one that is a person's."""
        is_only = len(self.owned_by_people) == len(self.humans) == 1 and not self.watched
        return self.humans[0] if is_only else None

    @property
    def secret(self) -> bool:
        """Whether people keep their hands from each other. One who has left may yet be back."""
        return len(self.owned_by_people) > 1 and not self.open_hands

    def is_alone(self, seat: int) -> bool:
        """Whether the seat holds the only person at the table."""
        return seat == self.you and len(self.players[seat].members) == 1

    def others_than(self, seat: int) -> list[int]:
        """The other seats that people are playing now."""
        return [other for other in self.humans if other != seat]

    def owner(self, seat: int) -> str:
        """The seat's first owner, which stays the same as people leave and join."""
        return self.seats[seat].owner.members[0]

    @cached_property
    def owned_by_people(self) -> list[int]:
        return [at for at, seat in enumerate(self.seats) if not seat.owner.is_computer]
