"""A unit's card."""

from collections.abc import Iterator

from pygame import Rect

from game.engine.state import State
from game.records.report import counted, side_name, spoken
from game.rules.actions import RELOAD_ACTIONS, augmented_reactions_cost, is_broken
from game.rules.armour import stopping_power
from game.rules.characters import ABILITIES, ABILITY_LEVEL, speed_on_foot
from game.rules.chart import vehicle_factor
from game.rules.melee import best_melee_weapon
from game.rules.pieces import Character, Gun, Unit, Vehicle
from game.rules.wounds import wound_level
from game.ui import theme
from game.ui.canvas import Canvas, Tip
from game.ui.miniatures import colour_of, icon, stun_left

CARD_HEIGHT = 272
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
    if not character.is_marker:
        canvas.text(f"Hits {unit.hits}/{most}", (area.x + 10, area.y + 56), 14, bold=True)
        canvas.meter(Rect(area.x + 80, area.y + 62, area.width - 92, 8), unit.hits / most)
    rows = list(_vehicle_rows(state, unit) if isinstance(unit, Vehicle) else _on_foot_rows(state, unit))
    y = area.y + 79
    for what, text in rows:
        canvas.text(what, (area.x + 10, y), 14, theme.QUIET)
        is_list = what in ("Skills", "Kit")
        for line in _in_two_lines(text, area.width - 86) if is_list else [text]:
            canvas.text(line, (area.x + 80, y + is_list), 13 if is_list else 14, width=area.width - 86)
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
        if theme.font(13).size(", ".join(items[:count]))[0] < width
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
    speed = f"{speed_on_foot(character, state.figures)} cm a turn"
    if character.is_marker:
        yield "Hides", "a character, or nobody"
        yield "Speed", speed
        yield "Dice", f"Action d{state.figures.marker_die} against spotting"
        return
    yield from _abilities(character)
    yield "Speed", speed
    head, torso, arms, legs = (
        stopping_power(character, each) for each in ("head", "torso", "left_arm", "left_leg")
    )
    yield "SP", f"head {head}, torso {torso}, arms {arms}, legs {legs}"
    yield "Gun", _gun(character.gun)
    if blade := best_melee_weapon(character):
        yield "Melee", f"{blade.name} ({blade.grade})"
    if kit := ", ".join(_kit(state, character)):
        yield "Kit", kit


def _abilities(character: Character) -> Iterator[tuple[str, str]]:
    profile = character.sheet.profile
    yield "Dice", f"Action d{profile.action}, Wits d{profile.wits}, Ego d{profile.ego}"
    best_first = sorted(character.sheet.specialisms, key=lambda each: -each[1])
    skills = [f"{ABILITIES[profile.role]} +{ABILITY_LEVEL}"] if profile.role else []
    skills += [f"{specialism.name} +{bonus}" for specialism, bonus in best_first]
    yield "Skills", ", ".join(skills) or "none"


def _kit(state: State, character: Character) -> Iterator[str]:
    profile = character.sheet.profile
    if extra := profile.extra_actions:
        yield f"Augmented Reactions {extra} (${augmented_reactions_cost(extra) // 1000}k)"
    yield from (gun.name for gun in character.spare_guns)
    yield from (state.scenario.catalogue.grenades[key].name for key in character.grenades)
    yield from [f"medical kit +{profile.kit_level}"] if profile.kit_level else []
    yield from (each.name for each in character.sheet.cyberware)


def _gun(gun: Gun | None) -> str:
    return f"{gun.rounds}/{gun.weapon.magazine}, {gun.weapon.damage}, {gun.name}" if gun else "none"


def _conditions(state: State, character: Character) -> Iterator[str]:
    if character.status != "active":
        yield "out of action, but stable" if character.status == "stable" else character.status
        return
    if left := stun_left(state, character):
        yield f"stunned ({left} left)"
    if character.damage:
        yield f"{wound_level(character.damage)} wound"
    yield from (f"no {spoken(limb)}" for limb in character.severed)
    if gun := state.gun_of(character):
        yield from _gun_conditions(state, gun)
    if character.aim_target:
        yield f"aim +{character.aim} on {state.piece(character.aim_target).name}"
    marks = {
        "prone": character.prone,
        "on a roof": state.on_roof(character),
        "in ambush": character.ambush_at == max(1, state.clock),
        "edge": character.edge,
        "Fast Draw": character.drew_fast,
        counted(character.extra_actions, "extra action"): character.extra_actions,
        f"{character.declared} actions": character.declared > 1,
        "has fired" if character.fired else "has fought": character.fired or character.fought,
        "awake": character.awake,
    }
    yield from (mark for mark, shown in marks.items() if shown)
    if character.id in state.initiative:
        yield f"initiative {state.initiative[character.id]}"


def _gun_conditions(state: State, gun: Gun) -> Iterator[str]:
    if gun.broken:
        yield "gun broken" if is_broken(gun, state.clock) else "gun jury-rigged"
    if gun.jammed:
        yield "gun jammed"
    if gun.reloading:
        yield f"reloading {gun.reloading}/{RELOAD_ACTIONS}"
    if gun.ready_at > state.clock:
        yield f"recharged in {gun.ready_at - state.clock}"
