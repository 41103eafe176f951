"""A unit's card."""

from collections.abc import Iterator

from pygame import Rect

from game.engine.state import State
from game.records.report import side_name, spoken
from game.rules.actions import RELOAD_ACTIONS, is_able
from game.rules.armour import stopping_power
from game.rules.characters import combat_sense, speed_on_foot
from game.rules.chart import vehicle_factor
from game.rules.pieces import Character, Gun, Unit, Vehicle
from game.rules.wounds import wound_level
from game.ui import theme
from game.ui.canvas import Canvas, Tip
from game.ui.miniatures import colour_of, icon

CARD_HEIGHT = 252
_LINE = 18


def draw_card(canvas: Canvas, area: Rect, state: State, unit: Unit) -> None:
    colour = colour_of(state, unit)
    character = state.character_of(unit)
    canvas.box(area, theme.RAISED, theme.mix(colour, theme.PANEL, 0.4))
    canvas.place(icon(state, unit, 58), (area.x + 40, area.y + 30), "center")
    canvas.text(unit.name, (area.x + 80, area.y + 5), 21, colour, bold=True, width=area.width - 160)
    model = unit.chassis.name if isinstance(unit, Vehicle) else unit.sheet.profile.name
    canvas.text(
        f"{model}, {side_name(unit.side)}", (area.x + 80, area.y + 32), 14, theme.QUIET, width=area.width - 90
    )
    most = unit.chassis.hits if isinstance(unit, Vehicle) else unit.sheet.profile.hits
    canvas.text(f"Hits {unit.hits}/{most}", (area.x + 10, area.y + 56), 14, bold=True)
    canvas.meter(Rect(area.x + 80, area.y + 62, area.width - 92, 8), unit.hits / most)
    rows = list(_vehicle_rows(state, unit) if isinstance(unit, Vehicle) else _on_foot_rows(state, unit))
    y = area.y + 79
    for what, text in rows:
        canvas.text(what, (area.x + 10, y), 14, theme.QUIET)
        lines = _in_two_lines(text, area.width - 86) if what == "Skills" else [text]
        for line in lines:
            canvas.text(line, (area.x + 80, y), 14, width=area.width - 86)
            if canvas.points_at(Rect(area.x, y, area.width, _LINE)):
                canvas.tip = Tip(what, note=text)
            y += _LINE
    status = ", ".join(_conditions(state, character)) if state.unit_of(character) is unit else ""
    canvas.text(status, (area.x + 10, area.bottom - 26), 14, theme.GOLD, width=area.width - 20)
    if canvas.points_at(Rect(area.x, area.bottom - 26, area.width, _LINE)) and status:
        canvas.tip = Tip(character.name, note=status)


def _in_two_lines(listing: str, width: int) -> list[str]:
    items = listing.split(", ")
    fits = (
        count
        for count in range(len(items), 1, -1)
        if theme.font(14).size(", ".join(items[:count]))[0] < width
    )
    count = next(fits, 1)
    return [", ".join(part) for part in (items[:count], items[count:]) if part]


def _vehicle_rows(state: State, vehicle: Vehicle) -> Iterator[tuple[str, str]]:
    chassis, driver = vehicle.chassis, state.driver_of(vehicle)
    speed = f"{vehicle.mph} mph{' in reverse' * vehicle.reversing}, factor {vehicle_factor(vehicle.mph)}"
    yield "Speed", "wrecked" if vehicle.wrecked else speed
    yield "Limits", f"top {chassis.top_mph}, accelerate {chassis.acceleration}, brake {chassis.braking}"
    yield "Armour", f"SP {chassis.sp}"
    yield "Gun", _gun(vehicle.gun)
    if driver.aboard:
        yield "Driver", f"{driver.sheet.profile.name}, Hits {driver.hits}/{driver.sheet.profile.hits}"
        yield from _abilities(driver)


def _on_foot_rows(state: State, character: Character) -> Iterator[tuple[str, str]]:
    yield from _abilities(character)
    yield "Speed", f"{speed_on_foot(character, state.figures)} cm a turn"
    head, torso, arms, legs = (
        stopping_power(character, each) for each in ("head", "torso", "left_arm", "left_leg")
    )
    yield "SP", f"head {head}, torso {torso}, arms {arms}, legs {legs}"
    yield "Gun", _gun(character.gun)
    if blade := character.sheet.melee_weapon:
        yield "Melee", f"{blade.name} ({blade.grade})"


def _abilities(character: Character) -> Iterator[tuple[str, str]]:
    profile = character.sheet.profile
    yield "Dice", f"Action d{profile.action}, Wits d{profile.wits}, Ego d{profile.ego}"
    best_first = sorted(character.sheet.specialisms, key=lambda each: -each[1])
    skills = [f"{specialism.name} +{bonus}" for specialism, bonus in best_first]
    skills += [f"Combat Sense +{level}"] if (level := combat_sense(character)) else []
    yield "Skills", ", ".join(skills) or "none"


def _gun(gun: Gun | None) -> str:
    return f"{gun.rounds}/{gun.weapon.magazine}, {gun.weapon.damage}, {gun.weapon.name}" if gun else "none"


def _conditions(state: State, character: Character) -> Iterator[str]:
    if character.status != "active":
        yield character.status
        return
    if not is_able(character, state.clock):
        yield f"stunned ({character.stunned_through - state.clock + 1} left)"
    if character.damage:
        yield f"{wound_level(character.damage)} wound"
    yield from (f"no {spoken(limb)}" for limb in character.severed)
    if gun := state.gun_of(character):
        if gun.jammed or gun.dropped_at:
            yield "gun jammed" if gun.jammed else "gun dropped"
        if gun.reloading:
            yield f"reloading {gun.reloading}/{RELOAD_ACTIONS}"
    if character.aim_target:
        yield f"aim +{character.aim} on {state.piece(character.aim_target).name}"
    if character.fired or character.fought:
        yield "has fired" if character.fired else "has fought"
    if character.awake:
        yield "awake"
    if character.id in state.initiative:
        yield f"initiative {state.initiative[character.id]}"
