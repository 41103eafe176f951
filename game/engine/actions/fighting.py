"""Close combat: the attack, the defender's choice and the contest."""

from collections.abc import Iterator
from fractions import Fraction

from game.board.geometry import MM
from game.board.shapes import Shape, boxes_meet, gap
from game.engine.commands import Defend, Fight
from game.engine.events import Acted, Asked, Attacked, StruckBack
from game.engine.harm import roll_location, strike
from game.engine.referee import Plan, Referee, find, refuse
from game.engine.state import State
from game.rules.actions import is_able, why_not_fight
from game.rules.armour import armour_class
from game.rules.melee import fight_roll
from game.rules.pieces import Character
from game.rules.rolls import Modifier, Roll, contest_chance


class Combat(Plan, frozen=True):
    attacker: Character
    defender: Character
    attack: Roll
    defence: Roll

    @property
    def chance(self) -> Fraction:
        """That the attacker wins."""
        return contest_chance(self.attack, self.defence)

    def settle(self, referee: Referee, strike_back: bool) -> None:
        margin = referee.contest(self.attacker.id, self.defender.id, "fight", self.attack, self.defence)
        if margin > 0 or strike_back:
            loser = self.defender if margin > 0 else self.attacker
            blow = Modifier(abs(margin), "margin"), Modifier(-armour_class(loser), "armour")
            strike(referee, loser.id, "blow", roll_location(referee), (), *blow)


class FightPlan(Combat, frozen=True):
    may_strike_back: bool

    def carry_out(self, referee: Referee) -> None:
        attacker, defender = self.attacker.id, self.defender.id
        referee.note(Acted(attacker, "fight"))
        referee.note(Attacked(attacker, defender))
        if self.may_strike_back:
            referee.note(Asked(self.defender.side, "defend", defender, referee.state.place - 1, attacker))
        else:
            self.settle(referee, strike_back=False)


class DefencePlan(Combat, frozen=True):
    strike_back: bool

    def carry_out(self, referee: Referee) -> None:
        if self.strike_back:
            referee.note(StruckBack(self.defender.id, self.attacker.id))
        self.settle(referee, self.strike_back)


def is_exposed(state: State, character: Character) -> bool:
    """On foot or in the saddle, where a blade can reach."""
    return character.status == "active" and state.unit_of(character).kind != "car"


def enemies_within(state: State, character: Character, reach: int) -> Iterator[Character]:
    """The exposed enemies that an exposed character would touch after coming `reach` nearer."""
    if not is_exposed(state, character):
        return
    base = state.unit_of(character).base
    reach += state.figures.touching_mm * MM
    area = Shape(base.points, base.radius + reach).bounds
    for other in state.characters.values():
        if other.side != character.side and is_exposed(state, other):
            theirs = state.unit_of(other).base
            if boxes_meet(area, theirs.bounds) and gap(base, theirs) <= reach:
                yield other


def opponent(state: State, attacker: Character, key: str) -> Character:
    """Whom an attack on `key` would meet: naming a bike means its rider."""
    refuse(why_not_fight(attacker))
    target = state.character_of(find(state, key))
    if target.side == attacker.side:
        refuse(f"{target.name} is on the same side")
    if target.status != "active":
        refuse(f"{target.name} is out of action")
    for fighter in (attacker, target):
        if not is_exposed(state, fighter):
            refuse(f"{fighter.name} is inside a car")
    return target


def square_up(state: State, attacker: Character, defender: Character) -> FightPlan:
    may_strike_back = is_able(defender, state.clock) and not why_not_fight(defender)
    attack, defence = fight_roll(attacker, state.figures), fight_roll(defender, state.figures)
    return FightPlan(attacker, defender, attack, defence, may_strike_back)


def plan_fight(state: State, command: Fight) -> FightPlan:
    attacker = state.characters[command.unit]
    defender = opponent(state, attacker, command.target)
    if defender not in enemies_within(state, attacker, 0):
        refuse(f"{attacker.name} is not touching {defender.name}")
    return square_up(state, attacker, defender)


def plan_defence(state: State, command: Defend) -> DefencePlan:
    assert state.pending
    assert state.pending.attacker
    fight = square_up(state, state.characters[state.pending.attacker], state.characters[command.unit])
    return DefencePlan(fight.attacker, fight.defender, fight.attack, fight.defence, command.strike_back)


def fight_options(state: State, character: Character) -> Iterator[Fight]:
    if not why_not_fight(character):
        yield from (Fight(character.id, enemy.id) for enemy in enemies_within(state, character, 0))
