"""A player with no plan, for finding faults."""

from functools import cache
from typing import TypeVar

from game.bots.seat import Seat, seat_at
from game.engine import commands as c
from game.engine.match import Match
from game.engine.queries import WayOfDriving, drives_of, one_of
from game.rules.dice import Dice

# By kind, or forty ways to steer would drown out the rest; and loaded, or few games would see a fight.
_WEIGHTS: dict[type[c.Command], int] = {
    c.Drive: 270,
    c.GetOut: 2,
    c.Charge: 200,
    c.Fight: 200,
    c.Fire: 120,
    c.Climb: 200,
    c.UseAbility: 120,
    c.FullAuto: 30,
    c.Throw: 30,
    c.Suppress: 10,
    c.Reload: 10,
    c.Wait: 10,
    c.Reveal: 10,
    c.SeekEdge: 5,
    c.ChangeStance: 5,
    c.ChangeGun: 5,
    c.ShootDoor: 20,
    c.Drop: 1,
    c.FastDraw: 1,
    c.PassTurn: 1,
    c.PassPhase: 1,
    c.GiveOrder: 4,
    c.OrderGroup: 10,
    c.AskAlways: 1,
    c.CancelOrder: 2,
    c.AlwaysStrikeBack: 10,
    c.Wake: 1,
}
_USUAL_WEIGHT = 60
# Ways of driving are told apart, or no vehicle would last a turn.
_DRIVING: dict[WayOfDriving, int] = {
    "straight on": 200,
    "gentle turn": 50,
    "hard turn": 8,
    "stunt": 12,
    "ram": 200,
}

_Choice = TypeVar("_Choice")


class RandomBot:
    """Plays any legal command. It finds faults, and is no opponent."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def choose(self, match: Match | Seat) -> c.Command:
        """The choice depends on the seed and the move number alone, so a resumed game goes the same way."""
        seat = seat_at(match)
        dice, state = _Whims(self.seed, seat.commands), seat.view(None)
        weights = dict(_weights_of(seat.kinds()))
        # A kind is drawn first, and again if it has nothing on offer, so that the others are never listed.
        while (kind := _drawn(weights, dice)) is not c.Drive:
            if command := one_of(state, kind, dice.roll):
                return command
            del weights[kind]
        ways, vehicle = dict(_DRIVING), state.vehicles[seat.pending.unit]
        while not (drives := drives_of(state, vehicle, way := _drawn(ways, dice))):
            del ways[way]
        return drives[dice.roll(len(drives)) - 1]


class _Whims:
    """Many small rolls out of one great one, which is quicker than a hash for each."""

    def __init__(self, seed: int, number: int) -> None:
        self.left = Dice(-1 - seed, used=number).roll(2**256)  # a game's seed is never negative

    def roll(self, sides: int) -> int:
        self.left, face = divmod(self.left, sides)
        return face + 1


@cache
def _weights_of(kinds: tuple[type[c.Command], ...]) -> dict[type[c.Command], int]:
    """It never concedes, since that would find no fault."""
    return {kind: _WEIGHTS.get(kind, _USUAL_WEIGHT) for kind in kinds if kind is not c.Concede}


def _drawn(weights: dict[_Choice, int], dice: _Whims) -> _Choice:
    ticket = dice.roll(sum(weights.values()))
    for choice, weight in weights.items():
        ticket -= weight
        if ticket <= 0:
            return choice
    raise AssertionError("the ticket is never more than the sum of the weights")
