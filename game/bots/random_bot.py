"""A player with no plan, for finding faults."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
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
        # A kind is drawn first, and again if it has nothing on offer, so that the others are never listed.
        for kind in _drawn(_weights_of(seat.kinds()), dice):
            if kind is c.Drive:
                break
            if command := one_of(state, kind, dice.roll):
                return command
        vehicle = state.vehicles[seat.pending.unit]
        drives = next(filter(None, (drives_of(state, vehicle, way) for way in _drawn(_DRIVING, dice))))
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


def _drawn(weighted: dict[_Choice, int], dice: _Whims) -> Iterator[_Choice]:
    """Each choice once, the heavier being likelier to come first."""
    choices, weights = list(weighted), list(weighted.values())
    while choices:
        totals = list(accumulate(weights))
        place = bisect_left(totals, dice.roll(totals[-1]))
        del weights[place]
        yield choices.pop(place)
