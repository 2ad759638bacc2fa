"""Who is at the table and how they hold their cards: facts that everyone there knows."""

from dataclasses import dataclass

from ..engine import Player


@dataclass(frozen=True, slots=True)
class Seating:
    players: tuple[Player, ...] = ()
    open_hands: bool = False

    @property
    def humans(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if not player.is_computer]

    @property
    def you(self) -> int | None:
        """The seat that is spoken to as "you": the only human one."""
        humans = self.humans
        return humans[0] if len(humans) == 1 else None

    @property
    def secret(self) -> bool:
        """Whether the people at this table keep their hands from each other."""
        return len(self.humans) > 1 and not self.open_hands

    def is_alone(self, seat: int) -> bool:
        """Whether the seat holds the only person at the table."""
        return seat == self.you and len(self.players[seat].members) == 1
