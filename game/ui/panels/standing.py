"""One line that says how the game stands: what each side is playing for, and how far it has got."""

from collections.abc import Iterator

from pygame import Rect

from game.board.shapes import overlaps
from game.engine.queries import Objective, State, is_in_play, open_objectives, progress
from game.records.report import objective_words
from game.rules.units import BYSTANDERS
from game.text import counted, sentence
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.kit.side_styles import SideStyles

_GAP = 14


def draw_standing(canvas: Canvas, area: Rect, state: State) -> None:
    canvas.box(area, theme.VOID, radius=4)
    parts = [*standing(state, canvas.styles)]
    widths = [canvas.width_of(text, 13, True) + (14 if side else 0) + _GAP for side, text in parts]
    squeeze, x = min(1, (area.width - 8) / max(1, sum(widths))), float(area.x + 8)
    for (side, text), width in zip(parts, widths, strict=True):
        inset, colour = 0, theme.GOLD
        if side:
            inset, colour = 14, theme.mix(canvas.styles.colour(side), theme.TEXT, 0.5)
            canvas.emblem(canvas.styles.emblem(side), (x + 5, area.centery), 4, canvas.styles.colour(side))
        room = width * squeeze - inset - 4
        canvas.text(text, (x + inset, area.centery), 13, colour, bold=True, width=room, anchor="midleft")
        x += width * squeeze
    if canvas.spot("objectives", area):
        told = (
            f"{canvas.styles.name(each.side)}: {sentence(objective_words(each, state.scenario))}"
            for _, each in open_objectives(state)
        )
        last = ["The last side in action wins."] if state.scenario.last_standing else []
        canvas.tip = Tip("Objectives", note="\n".join([*told, *last]))


def standing(state: State, styles: SideStyles) -> Iterator[tuple[str | None, str]]:
    """Phrases, each with the side that it is about, or None if it is about all."""
    to_play_for = [*open_objectives(state)]
    held = {each.name: each for _, each in to_play_for if each.kind == "hold"}
    for objective in held.values():
        yield None, f"{objective.name}: {_holder(state, objective, styles)}"
    if state.scenario.last_standing and not state.scenario.objectives:
        yield None, "Last side standing"
    has_points = any(each.points for each in state.scenario.objectives)
    for side in sorted(state.scenario.sides, key=lambda each: -_lead(state, each)):
        own = [(number, each) for number, each in to_play_for if each.side == side]
        own.sort(key=lambda each: not each[1].is_decisive)
        words = [counted(state.points.get(side, 0), "pt")] if has_points else []
        words += [*filter(None, (_task(state, *each) for each in own))][:1]
        left = sum(unit.side == side and state.in_action(unit) for unit in state.units)
        yield side, ", ".join(words).replace(" The ", " the ") or f"{left} in action"


def _lead(state: State, side: str) -> int:
    """How far ahead it is in a race, which the sides are listed by."""
    races = enumerate(state.scenario.objectives)
    return sum(progress(state, n) for n, each in races if each.side == side and each.kind == "checkpoints")


def _holder(state: State, objective: Objective, styles: SideStyles) -> str:
    inside = (
        unit for zone in objective.zones for unit in state.units_in(zone.bounds) if overlaps(unit.base, zone)
    )
    sides = {unit.side for unit in inside if is_in_play(state, unit)} - {BYSTANDERS}
    if len(sides) > 1:
        return "contested"
    return f"held by {styles.name(sides.pop())}" if sides else "empty"


def _task(state: State, number: int, objective: Objective) -> str:
    done, names = progress(state, number), {each.id: each.name for each in state.scenario.all.units}
    who, count = names.get(objective.unit or ""), f"{done}/{objective.steps}"
    tally = f" {count}" if objective.is_decisive and objective.steps > 1 else ""
    match objective.kind:
        case "checkpoints":
            return "to the finish" if done + 1 == objective.steps else f"to flag {done + 1}"
        case "hold":
            return f"held{tally}" if tally else ""
        case "destroy" if objective.scenery:
            return objective.name
        case "destroy":
            return f"stop {who}" if who else f"enemies down{tally or f' {done}'}"
        case "survive":
            return f"keep {who} alive" if who else "survive"
        case "carry":
            item = state.items.get(objective.item or "")
            if item is None:  # a trigger has removed it
                return ""
            is_ours = item.holder and state.characters[item.holder].side == objective.side
            return f"{item.name} to {objective.name}" if is_ours else f"{item.name}: fetch it"
    return f"{who} to {objective.name}" if who else f"reach {objective.name}{tally}"
