"""Getting set for what is to come: lying down, seeking an edge, and the choice to draw fast."""

from game.engine.commands import ChangeStance, FastDraw, SeekEdge
from game.engine.core.checks import on_foot, own_unit, pending, refuse, spend
from game.engine.core.plans import FixedPlan, TestPlan
from game.engine.core.specs import IN_TURN, Spec, declare, if_legal, sample_of_the_side
from game.engine.core.state import State
from game.engine.events import EdgeGained, FastDrawChosen, StanceChanged
from game.errors import IllegalCommandError
from game.rules.catalogue import Use
from game.rules.characters import ability, attribute_roll, skill
from game.rules.rolls import MEDIUM
from game.rules.units import Character, Unit


def plan_stance(state: State, command: ChangeStance) -> FixedPlan:
    character = on_foot(state, command.unit)
    if character.prone == command.prone:
        refuse(f"{character.name} is already {'prone' if command.prone else 'standing'}")
    return FixedPlan((spend(state, character, "stance"), StanceChanged(character.id, command.prone)))


def plan_edge(state: State, command: SeekEdge) -> TestPlan:
    """A test with the best of the specialisms that could matter to its next attack."""
    character, figures = state.characters[command.unit], state.figures
    if character.edge:
        refuse(f"{character.name} already has an edge")
    gun = state.gun_of(character)
    fitting: list[Use] = ["close_combat", "spotting"]
    fitting += [gun.weapon.kind] if gun else []
    fitting += ["throwing"] if character.grenades else []
    rolls = [
        attribute_roll(character, specialism.attribute, specialism.helps, figures)
        for specialism, _ in character.sheet.specialisms
        if specialism.helps in fitting
    ]
    if (streetdeal := ability(character, "fixer")).value:
        rolls.append(attribute_roll(character, "wits", None, figures).plus(streetdeal))
    if not rolls:
        raise IllegalCommandError(f"{character.name} has no specialism that could give an edge")
    best, acted = max(rolls, key=lambda roll: roll.chance(MEDIUM)), spend(state, character, "edge")
    return TestPlan((acted,), character.id, best, "edge", MEDIUM, success=(EdgeGained(character.id),))


def plan_fast_draw(state: State, command: FastDraw) -> FixedPlan:
    asked, character = pending(state), state.character_of(own_unit(state, command.unit))
    if not skill(character, "fast_draw"):
        refuse(f"{character.name} has no Fast Draw")
    chosen = FastDrawChosen(character.id, command.on)
    if (asked.decision, asked.unit) == ("fast_draw", character.id):
        return FixedPlan((chosen,))
    if character.fast_draw == command.on:
        refuse(f"{character.name}'s Fast Draw is already {'on' if command.on else 'off'}")
    return FixedPlan((chosen, asked))


def _stances(state: State, character: Character) -> list[ChangeStance]:
    return [ChangeStance(character.id, not character.prone)]


def _edges(state: State, character: Character) -> list[SeekEdge]:
    return [SeekEdge(character.id)]


def _draws(state: State, unit: Unit) -> list[FastDraw]:
    if pending(state).decision == "fast_draw":
        return [FastDraw(unit.id, on=False), FastDraw(unit.id, on=True)]
    able = (one for one in sample_of_the_side(state, unit.side) if skill(one, "fast_draw"))
    return [FastDraw(one.id, not one.fast_draw) for one in able]


declare(
    Spec(ChangeStance, plan_stance, if_legal(plan_stance, _stances)),
    Spec(SeekEdge, plan_edge, if_legal(plan_edge, _edges)),
    Spec(FastDraw, plan_fast_draw, _draws, answers=("fast_draw", *IN_TURN), for_any_unit=True),
)
