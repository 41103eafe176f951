"""Getting set for what is to come: lying down, seeking an edge, and the choice to draw fast."""

from collections.abc import Iterator

from game.engine.commands import ChangeStance, Command, FastDraw, SeekEdge
from game.engine.core.referee import FixedPlan, TestPlan, find, legal, on_foot, refuse, spend
from game.engine.core.state import State
from game.engine.events import EdgeGained, FastDrawChosen, StanceChanged
from game.errors import IllegalCommandError
from game.rules.catalogue import Use
from game.rules.characters import ability, attribute_roll, skill
from game.rules.rolls import MEDIUM
from game.rules.units import Character


def plan_stance(state: State, command: ChangeStance) -> FixedPlan:
    character = on_foot(state, command.unit)
    if character.prone == command.prone:
        refuse(f"{character.name} is already {'prone' if command.prone else 'standing'}")
    return FixedPlan((spend(state, character, "stance"), StanceChanged(character.id, command.prone)))


def plan_edge(state: State, command: SeekEdge) -> TestPlan:
    """With the best of the specialisms that could matter to its next attack."""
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
    asked, character = state.pending, state.character_of(find(state, command.unit))
    assert asked
    if character.side != asked.side:
        refuse(f"{character.name} is not one of the {asked.side}")
    if not skill(character, "fast_draw"):
        refuse(f"{character.name} has no Fast Draw")
    chosen = FastDrawChosen(character.id, command.on)
    if (asked.decision, asked.unit) == ("fast_draw", character.id):
        return FixedPlan((chosen,))
    if character.fast_draw == command.on:
        refuse(f"{character.name}'s Fast Draw is already {'on' if command.on else 'off'}")
    return FixedPlan((chosen, asked))


def readying_options(state: State, character: Character) -> Iterator[Command]:
    yield from legal(state, plan_stance, [ChangeStance(character.id, not character.prone)])
    yield from legal(state, plan_edge, [SeekEdge(character.id)])
