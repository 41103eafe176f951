"""Close combat: the attack, the defender's choice and the contest."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from game.board.geometry import MM
from game.board.shapes import grown, is_within
from game.engine.combat.wounds import roll_location, strike
from game.engine.commands import Defend, Fight
from game.engine.core.checks import Payment, find, refuse, spend
from game.engine.core.plans import Plan
from game.engine.core.referee import Referee
from game.engine.core.specs import Spec, declare
from game.engine.core.state import State
from game.engine.events import Asked, Attacked, StruckBack
from game.engine.road.hazards import driver_hurt
from game.rules.actions import is_able, may_strike_back, why_not_spend
from game.rules.armour import armour_class
from game.rules.firing import advantages
from game.rules.melee import blow_dice, fight_roll, holding_roll, struggle_roll
from game.rules.rolls import Modifier, Roll, contest_chance
from game.rules.units import Character, Vehicle


class Combat(Plan, frozen=True):
    attacker: Character
    defender: Character
    attack: Roll
    defence: Roll

    @property
    def chance(self) -> Fraction:
        """The chance that the attacker wins."""
        return contest_chance(self.attack, self.defence)

    def settle(self, referee: Referee, strike_back: bool) -> None:
        margin = referee.contest(self.attacker.id, self.defender.id, "fight", self.attack, self.defence)
        if margin > 0 or strike_back:
            winner, loser = (self.attacker, self.defender) if margin > 0 else (self.defender, self.attacker)
            blow = Modifier(abs(margin), "margin"), Modifier(-armour_class(loser), "armour")
            where = roll_location(referee)
            faces = referee.dice.roll_many(blow_dice(winner, referee.state.figures), 6)
            strike(referee, loser.id, "blow", where, faces, *blow)
            driver_hurt(referee, loser)


class FightPlan(Combat, frozen=True):
    may_strike_back: bool
    acted: Payment

    def carry_out(self, referee: Referee) -> None:
        referee.emit(self.acted)
        self.attack_now(referee)

    def attack_now(self, referee: Referee) -> None:
        attacker, defender = self.attacker.id, self.defender.id
        referee.emit(Attacked(attacker, defender))
        if self.may_strike_back:
            referee.emit(Asked(self.defender.side, "defend", defender, referee.state.place - 1, attacker))
        else:
            self.settle(referee, strike_back=False)


class DefencePlan(Combat, frozen=True):
    strike_back: bool

    def carry_out(self, referee: Referee) -> None:
        if self.strike_back:
            referee.emit(StruckBack(self.defender.id, self.attacker.id, extra=self.defender.fought))
        self.settle(referee, self.strike_back)


class Struggle(Struct, frozen=True):
    """The contest that a character who touches an able enemy must win to fire. With no enemy it is won."""

    roll: Roll
    enemy: Character | None = None
    against: Roll | None = None

    @property
    def chance(self) -> Fraction:
        return contest_chance(self.roll, self.against) if self.against else Fraction(1)

    def won_after(self, referee: Referee, acted: Payment) -> bool:
        """Spend the action, and return whether the shooter got free to fire."""
        referee.emit(acted)
        if self.enemy is None or self.against is None:
            return True
        return referee.contest(acted.unit, self.enemy.id, "fire", self.roll, self.against) > 0


def struggle_of(state: State, shooter: Character) -> Struggle:
    """The shooter's struggle with the best of the able enemies in contact."""
    roll = struggle_roll(shooter, state.figures)
    holding = (enemy for enemy in enemies_within(state, shooter, 0) if is_able(enemy, state.clock))
    struggles = (Struggle(roll, enemy, holding_roll(enemy, state.figures)) for enemy in holding)
    return min(struggles, key=lambda each: each.chance, default=Struggle(roll))


def is_exposed(state: State, character: Character) -> bool:
    """Whether a blade can reach it: on foot or in the saddle."""
    return character.status == "active" and state.unit_of(character).kind != "car"


def enemies_within(state: State, character: Character, reach: int) -> Iterator[Character]:
    """The exposed enemies that an exposed character would touch after coming `reach` nearer."""
    if not is_exposed(state, character):
        return
    base = state.unit_of(character).base
    reach += state.figures.touching_mm * MM
    for unit in state.units_in(grown(base.bounds, reach)):
        if unit.side == character.side:
            continue
        for other in state.crew_of(unit) if isinstance(unit, Vehicle) else [unit]:
            touches = state.is_foe(character, other) and is_within(base, unit.base, reach)
            if touches and is_exposed(state, other) and state.on_roof(other) == state.on_roof(character):
                yield other


def opponent_of(state: State, attacker: Character, key: str, at_once: bool = True) -> Character:
    """Whom an attack on `key` would meet, now or after a run. Naming a bike means its rider."""
    if at_once:
        refuse(why_not_spend(attacker, "fight", state.clock))
    target = state.character_of(find(state, key))
    if target.side == attacker.side:
        refuse(f"{target.name} is on the same side")
    if target.status != "active":
        refuse(f"{target.name} is out of action")
    if not state.is_foe(attacker, target):
        refuse(f"{target.name} {'must be spotted first' if target.is_marker else 'is a bystander'}")
    if at_once and state.on_roof(attacker) != state.on_roof(target):
        refuse(f"{target.name} is {'up on a roof' if state.on_roof(target) else 'down in the street'}")
    for fighter in (attacker, target):
        if not is_exposed(state, fighter):
            refuse(f"{fighter.name} is inside a car")
    return target


def square_up(state: State, attacker: Character, defender: Character) -> FightPlan:
    answer, acted = may_strike_back(defender, state.clock), spend(state, attacker, "fight")
    return FightPlan(attacker, defender, *fight_rolls(state, attacker, defender), answer, acted)


def fight_rolls(state: State, attacker: Character, defender: Character) -> tuple[Roll, Roll]:
    attack = fight_roll(attacker, state.figures).plus(*advantages(attacker, state.clock))
    return attack, fight_roll(defender, state.figures)


def plan_fight(state: State, command: Fight) -> FightPlan:
    attacker = state.characters[command.unit]
    defender = opponent_of(state, attacker, command.target)
    if defender not in enemies_within(state, attacker, 0):
        refuse(f"{attacker.name} is not touching {defender.name}")
    return square_up(state, attacker, defender)


def plan_defence(state: State, command: Defend) -> DefencePlan:
    assert state.pending
    assert state.pending.attacker
    attacker, defender = state.characters[state.pending.attacker], state.characters[command.unit]
    return DefencePlan(attacker, defender, *fight_rolls(state, attacker, defender), command.strike_back)


def _touches_an_enemy(state: State, character: Character) -> bool:
    return any(enemies_within(state, character, 0)) and not why_not_spend(character, "fight", state.clock)


def _fights(state: State, character: Character) -> Iterator[Fight]:
    if not why_not_spend(character, "fight", state.clock):
        yield from (Fight(character.id, enemy.id) for enemy in enemies_within(state, character, 0))


def _defences(state: State, character: Character) -> list[Defend]:
    return [Defend(character.id, strike_back=True), Defend(character.id, strike_back=False)]


declare(
    Spec(Fight, plan_fight, _fights, _touches_an_enemy),
    Spec(Defend, plan_defence, _defences, answers=("defend",)),
)
