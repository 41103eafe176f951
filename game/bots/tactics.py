"""The two bots that play to win. They share their means, and differ in their weights."""

from collections.abc import Iterable, Iterator, Mapping

from game.bots import acting, deploying, moving, reviewing, steering
from game.bots.seat import Bot, Seat, seat_at
from game.bots.thinking import Thinking, Weighed
from game.bots.weights import GANGER, VETERAN, Weights
from game.bots.worth import is_a_brawler
from game.engine import commands as c
from game.engine.match import Match
from game.engine.queries import Combat, Scenario, best_attack, default_command
from game.rules.characters import FURTHER_ACTION
from game.rules.firing import hitting_faces

_WHIM = 3


class Tactician:
    def __init__(self, seed: int, weights: Weights) -> None:
        self.seed, self.weights = seed, weights

    def deploy(self, scenario: Scenario, side: str) -> Scenario:
        """The scenario with this side's units set out as the bot would have them."""
        return deploying.deploy(scenario, side, self.weights)

    def choose(self, match: Match | Seat) -> c.Command:
        """The choice depends on the seed and the game so far alone, so a resumed game goes the same way."""
        thinking = Thinking(seat_at(match), self.weights, self.seed)
        me, asked = thinking.me, thinking.asked
        if asked.decision == "fast_draw":
            return c.FastDraw(me.id, not self.weights.weighs_odds)
        if asked.decision == "defend":
            return _defence(thinking)
        if reviewing.is_hopeless(thinking.state, asked.side):
            return c.Concede(asked.side)
        if order := reviewing.change_of_orders(thinking):
            return order
        if asked.decision == "review":
            return c.Wait(asked.unit)
        if me.is_marker and moving.should_spring(thinking):
            return c.Reveal(me.id)
        match asked.decision:
            case "drive":
                return steering.drive(thinking)
            case "move_off":
                return steering.move_off(thinking)
            case "declare":
                return _declaration(thinking)
        return _move_or_action(thinking)


class Ganger(Tactician):
    """Quick and greedy: straight for its goal, too fast, firing at whatever is easiest."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed, GANGER)


class Veteran(Tactician):
    """Weighs odds, cover and objectives, and looks a turn down the road for a shot, a ram or a way out."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed, VETERAN)


def deployed_by(bots: Mapping[str, Bot], scenario: Scenario) -> Scenario:
    """The scenario after each side's bot has set out, in turn. Only these two move anything."""
    for side in scenario.sides:
        if isinstance(bot := bots.get(side), Tactician):
            scenario = bot.deploy(scenario, side)
    return scenario


def _move_or_action(thinking: Thinking) -> c.Command:
    state, decision = thinking.state, thinking.asked.decision
    if decision != "act":
        move = _best(thinking, moving.moves(thinking))
        if not isinstance(move, c.Wait) or (decision == "walk" and not state.figures.orders_stand):
            return move
    action = _best(thinking, acting.actions(thinking))
    if isinstance(action, c.Wait) and state.figures.orders_stand:
        return next((order for order in _standing_by(thinking) if thinking.plan(order)), action)
    return action


def _standing_by(thinking: Thinking) -> Iterator[c.GiveOrder]:
    """With nothing to do now: one who is on the move gets ready to fire, and one who stands holds."""
    state, me = thinking.state, thinking.me
    order = state.orders.get(me.id)
    if me.aboard or (order and order.given.order == "go" and me.gun):
        yield from (c.GiveOrder(me.id, "engage", foe.id) for foe in thinking.foes[:1])
    if not state.has_orders(me.id):
        yield c.GiveOrder(me.id, "hold")


def _best(thinking: Thinking, weighed: Iterable[Weighed]) -> c.Command:
    """A whim parts near equals, or every game from one position would open alike."""
    best = 0, default_command(thinking.asked)
    for worth, command in weighed:
        whim = thinking.whims.roll(2 * _WHIM + 1) - _WHIM - 1 if worth > _WHIM else 0
        if worth + whim > best[0]:
            best = worth + whim, command
    return best[1]


def _defence(thinking: Thinking) -> c.Defend:
    """Striking back gives up the turn's shooting, so one with a gun does it only with the better chance."""
    me = thinking.me
    plan = thinking.plan(c.Defend(me.id, True))
    has_the_edge = isinstance(plan, Combat) and plan.chance * 2 < 1
    return c.Defend(me.id, not thinking.weights.weighs_odds or is_a_brawler(me) or has_the_edge)


def _declaration(thinking: Thinking) -> c.Declare:
    """As many actions as promise the most hits; or, with far to go, as many as it may."""
    state, me, offered = thinking.state, thinking.me, thinking.offered(c.Declare)
    attacks = filter(None, (best_attack(state, me, foe) for foe in thinking.foes))
    attack = max(attacks, key=lambda each: each.worth, default=None)
    if attack is None or thinking.is_racing or is_a_brawler(me) or not thinking.weights.weighs_odds:
        return offered[-1]
    roll, needed = attack.shot.roll, attack.shot.needed
    return max(
        offered,
        key=lambda each: (
            each.actions * hitting_faces(roll.die, roll.bonus + FURTHER_ACTION * (each.actions - 1), needed)
        ),
    )
