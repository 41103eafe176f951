"""A player with no plan, for finding faults."""

from typing import TypeVar

from game.bots.seat import Seat, seat_at
from game.engine import commands as c
from game.engine.match import Match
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
_DRIVING = {"straight on": 200, "gentle turn": 50, "hard turn": 8, "stunt": 12, "ram": 200}

_Choice = TypeVar("_Choice")


class RandomBot:
    """Plays any legal command. It finds faults, and is no opponent."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def choose(self, match: Match | Seat) -> c.Command:
        """The choice depends on the seed and the move number alone, so a resumed game goes the same way."""
        seat = seat_at(match)
        dice = Dice(-1 - self.seed, used=64 * seat.commands)  # a game's seed is never negative
        weights = {kind: _WEIGHTS.get(kind, _USUAL_WEIGHT) for kind in seat.kinds() if kind is not c.Concede}
        # A kind is drawn first, and again if it has nothing on offer, so that the others are never listed.
        while not (options := seat.offers(kind := _drawn(weights, dice))):
            del weights[kind]
        if kind is c.Drive:
            ways: dict[str, list[c.Command]] = {}
            for option in options:
                ways.setdefault(_way_of_driving(option), []).append(option)
            options = ways[_drawn({way: _DRIVING[way] for way in ways}, dice)]
        return options[dice.roll(len(options)) - 1]


def _drawn(weights: dict[_Choice, int], dice: Dice) -> _Choice:
    ticket = dice.roll(sum(weights.values()))
    for choice, weight in weights.items():
        ticket -= weight
        if ticket <= 0:
            return choice
    raise AssertionError("the ticket is never more than the sum of the weights")


def _way_of_driving(command: c.Command) -> str:
    assert isinstance(command, c.Drive)
    if command.manoeuvre:
        return "ram" if command.target else "stunt"
    if not command.steer:
        return "straight on"
    return "gentle turn" if abs(command.steer) == 15 else "hard turn"
