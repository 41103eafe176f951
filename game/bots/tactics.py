"""The two bots that play to win. They share their means, and differ in how much they weigh."""

from collections.abc import Iterable

from game.bots import acting, moving, steering
from game.bots.seat import Seat
from game.bots.thinking import Temper, Thinking, Weighed
from game.bots.worth import is_a_brawler, shot_worth, shots_of
from game.engine import commands as c
from game.engine.match import Match
from game.engine.queries import Combat, default_command
from game.rules.characters import FURTHER_ACTION

_AT_ONCE = 5
_RACING, _WORTH_A_SHOT = 250, 40


class _Tactician:
    temper: Temper

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def choose(self, match: Match | Seat) -> c.Command:
        """The choice depends on the seed and the game so far alone, so a resumed game goes the same way."""
        thinking = Thinking(match, self.temper, self.seed)
        me, decision = thinking.me, thinking.asked.decision
        if me.is_marker and moving.should_spring(thinking):
            return c.Reveal(me.id)
        match decision:
            case "drive":
                return _best(thinking, steering.drives(thinking))
            case "move_off":
                return steering.move_off(thinking)
            case "walk":
                move = _best(thinking, moving.moves(thinking))
                if isinstance(move, c.Wait) and thinking.state.figures.orders_stand:
                    return _best(thinking, acting.actions(thinking))
                return move
            case "review":
                return c.Wait(me.id)
            case "act":
                return _best(thinking, acting.actions(thinking))
            case "count":
                # A move's worth is of several phases to come, and in a firefight few get that many.
                acts = [
                    (worth * (1 if thinking.is_racing else _AT_ONCE), each)
                    for worth, each in acting.actions(thinking)
                ]
                return _best(thinking, [*moving.moves(thinking), *acts])
            case "declare":
                return _best(
                    thinking,
                    ((_round_worth(thinking, each.actions), each) for each in thinking.offered(c.Declare)),
                )
            case "defend":
                plan = thinking.plan(c.Defend(me.id, True))
                has_the_edge = isinstance(plan, Combat) and plan.chance * 2 < 1
                return c.Defend(me.id, not self.temper.weighs_odds or is_a_brawler(me) or has_the_edge)
        return c.FastDraw(me.id, not self.temper.weighs_odds)


class Ganger(_Tactician):
    """Quick and greedy: straight for its goal, too fast, firing at whatever is easiest."""

    temper = Temper(weighs_odds=False, moves_ahead=3, daring=20)


class Veteran(_Tactician):
    """Weighs odds, cover and objectives, aims when it pays, and looks several moves down the road."""

    temper = Temper(weighs_odds=True, moves_ahead=4, daring=0)


def _best(thinking: Thinking, weighed: Iterable[Weighed]) -> c.Command:
    """A whim parts near equals, or every game from one position would open alike."""
    whims = thinking.whims
    ranked = [
        (worth + (whims.roll(7) - 4) * (worth > 8 or worth < -8), command) for worth, command in weighed
    ]
    return max(ranked, key=lambda each: each[0], default=(0, default_command(thinking.asked)))[1]


def _round_worth(thinking: Thinking, actions: int) -> int:
    if not thinking.temper.weighs_odds:
        return actions
    shots = list(shots_of(thinking.state, thinking.me, thinking.foes))
    best = max((shot_worth(shot, FURTHER_ACTION * (actions - 1)) for shot in shots), default=0)
    has_far_to_go = is_a_brawler(thinking.me) or all(shot_worth(shot, 1) < _WORTH_A_SHOT for shot in shots)
    return actions * max(best, 20 * has_far_to_go, _RACING * thinking.is_racing) - actions
