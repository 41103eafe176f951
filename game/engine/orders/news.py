"""What could change a player's mind: a new thing that a character could do, or a new danger to it."""

from collections.abc import Iterator

from game.board.geometry import CM
from game.board.shapes import gap
from game.engine import commands as c
from game.engine.combat.line_of_sight import look
from game.engine.core.state import State
from game.engine.orders.attacks import best_attack, fair_attacks, noticed_foes
from game.engine.turns.prompts import worth_stopping_for
from game.rules.actions import is_able
from game.rules.chart import MOVE
from game.rules.melee import best_melee_weapon
from game.rules.units import Character, Unit, Vehicle

_SHOT = "fire at "
_GOOD_CHANCE = 50
_REAL_THREAT = 50  # thousandths of a unit, each action
_AMBUSH_CM = (32, 16)  # a marker is asked again as an enemy comes this near
_DOORS = (c.UseDoor, c.ShootDoor)
_GUN_DRILL = (c.Unjam, c.Reload, c.ChangeGun, c.PickUp)
_WORDS = {
    "fight": "an enemy is in contact",
    "throw": "a grenade could be thrown",
    "spot": "a marker could be spotted",
    "reveal": "an enemy is in sight",
    "use_ability": "its ability could be used",
    "take_wheel": "nobody is driving",
    "get_in": "it could get aboard",
    "get_out": "its vehicle has stopped",
    "shoot_scenery": "there is something worth blowing up",
    "lay": "it could lay a trail",
}


def chances_of(state: State, one: Character) -> dict[str, int]:
    """What a character has a use for now, by name, each with a level that rises as it gets better."""
    return dict(_chances(state, one))


def news_for(state: State, one: Character) -> str | None:
    """In words, the first thing that a character could do that it has not let pass already."""
    noted = state.noted.get(one.id, {})
    name = next((name for name, level in _chances(state, one) if level > noted.get(name, 0)), None)
    if name is None:
        return None
    if name.startswith(_SHOT):
        target = state.piece(name.removeprefix(_SHOT))
        return f"it has a {'better shot' if name in noted else 'shot'} at {target.name}"
    return _WORDS.get(name, f"it could {name.replace('_', ' ')}")


def threats_to(state: State, unit: Unit, but: tuple[str, ...] = ()) -> Iterator[Unit]:
    """The noticed enemies that could really hurt a unit from where they are."""
    body = state.unit_of(unit)
    for foe in noticed_foes(state, unit):
        crew = state.crew_of(foe) if isinstance(foe, Vehicle) else [foe]
        if foe.id not in but and any(_threatens(state, one, body) for one in crew):
            yield foe


def _threatens(state: State, one: Character, body: Unit) -> bool:
    if not is_able(one, state.clock):
        return False
    could_charge = not one.aboard and body.kind != "car" and gap(one.base, body.base) <= MOVE
    if could_charge and best_melee_weapon(one):
        return True
    attack = best_attack(state, one, body)
    return attack is not None and attack.worth >= _REAL_THREAT


def _chances(state: State, one: Character) -> Iterator[tuple[str, int]]:
    is_engaging, order = one.id in state.engaging, state.orders.get(one.id)
    # Shots are weighed below. What an order sees to is no news.
    left_out: list[type[c.Command]] = [c.Fire, c.Reveal]
    if is_engaging:
        left_out += _GUN_DRILL
    if is_engaging or (order and order.given.order != "hold"):
        left_out += _DOORS
    if one.is_marker:
        yield "reveal", _nearness_of_the_enemy(state, one)
    elif not (is_engaging or one.fought):
        for attack in fair_attacks(state, one):
            yield _SHOT + attack.shot.target.id, 2 if attack.chance >= _GOOD_CHANCE else 1
    for kind in worth_stopping_for(state, one, but=left_out):
        yield c.snake_case(kind.__name__), 1


def _nearness_of_the_enemy(state: State, marker: Character) -> int:
    nearest = next((foe for foe in noticed_foes(state, marker) if look(state, marker, foe)), None)
    if nearest is None:
        return 0
    return 1 + sum(gap(marker.base, nearest.base) <= length * CM for length in _AMBUSH_CM)
