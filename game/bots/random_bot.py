"""A player with no plan, for finding faults."""

from game.bots.seat import Seat
from game.engine import commands as c
from game.engine.match import Match
from game.rules.dice import Dice

# By kind, or forty ways to steer would drown out the rest; and loaded, or few games would see a fight.
_WEIGHTS: dict[type[c.Command] | str, int] = {
    "straight on": 200,
    "gentle turn": 50,
    "hard turn": 8,
    "stunt": 12,
    "ram": 200,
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
    c.CancelOrder: 2,
    c.AlwaysStrikeBack: 10,
    c.Wake: 1,
}
_USUAL_WEIGHT = 60


class RandomBot:
    """Plays any legal command. It finds faults, and is no opponent."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def choose(self, match: Match | Seat) -> c.Command:
        """The choice depends on the seed and the move number alone, so a resumed game goes the same way."""
        dice = Dice(-1 - self.seed, used=2 * match.commands)  # a game's seed is never negative
        kinds: dict[type[c.Command] | str, list[c.Command]] = {}
        for option in match.options():
            kinds.setdefault(_kind(option), []).append(option)
        ticket = dice.roll(sum(_WEIGHTS.get(kind, _USUAL_WEIGHT) for kind in kinds))
        for kind, options in kinds.items():
            ticket -= _WEIGHTS.get(kind, _USUAL_WEIGHT)
            if ticket <= 0:
                return options[dice.roll(len(options)) - 1]
        raise AssertionError("the ticket is never more than the sum of the weights")


def _kind(command: c.Command) -> type[c.Command] | str:
    """Ways of driving are told apart, or no vehicle would last a turn."""
    if not isinstance(command, c.Drive):
        return type(command)
    if command.manoeuvre:
        return "ram" if command.target else "stunt"
    return "straight on" if not command.steer else "gentle turn" if abs(command.steer) == 15 else "hard turn"
