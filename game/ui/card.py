"""A unit's card."""

from collections.abc import Iterator

from pygame import Rect

from game.engine.state import State
from game.records.report import FAULTS, counted, side_name, spoken
from game.rules.actions import RELOAD_ACTIONS, augmented_reactions_cost, is_broken
from game.rules.armour import stopping_power
from game.rules.catalogue import Facing
from game.rules.characters import ABILITIES, ABILITY_LEVEL, speed_on_foot
from game.rules.chart import vehicle_factor
from game.rules.melee import best_melee_weapon
from game.rules.pieces import Character, Gun, Unit, Vehicle
from game.rules.vehicles import loads_left, performance, sp_at
from game.rules.wounds import wound_level
from game.ui import theme
from game.ui.canvas import Canvas, Tip
from game.ui.miniatures import colour_of, icon, people_of, stun_left

CARD_HEIGHT = 272
_LINE, _MOST_LINES = 18, 9
_LISTS = ("Skills", "Kit", "Crew", "Driving", "Riding", "Faults")
_MOST_GUNS = 2  # that the card has room for; every one has its button


def draw_card(
    canvas: Canvas, area: Rect, state: State, unit: Unit, deciding: Character | None = None
) -> None:
    colour = colour_of(state, unit)
    character = deciding or next(iter(people_of(state, unit)), None)
    canvas.box(area, theme.RAISED, theme.mix(colour, theme.PANEL, 0.4))
    canvas.place(icon(state, unit, 58), (area.x + 40, area.y + 30), "center")
    canvas.text(unit.name, (area.x + 80, area.y + 5), 21, colour, bold=True, width=area.width - 160)
    model = unit.chassis.name if isinstance(unit, Vehicle) else unit.sheet.profile.name
    canvas.text(
        f"{model}, {side_name(unit.side)}" if character else model,
        (area.x + 80, area.y + 32),
        14,
        theme.QUIET,
        width=area.width - 90,
    )
    most = unit.chassis.hits if isinstance(unit, Vehicle) else unit.sheet.profile.hits
    if not (character and character.is_marker):
        canvas.text(f"Hits {unit.hits}/{most}", (area.x + 10, area.y + 56), 14, bold=True)
        canvas.meter(Rect(area.x + 80, area.y + 62, area.width - 92, 8), unit.hits / most)
    rows = list(
        _vehicle_rows(state, unit, deciding) if isinstance(unit, Vehicle) else _on_foot_rows(state, unit)
    )
    y, spare = area.y + 79, _MOST_LINES - len(rows)
    for what, text in rows:
        canvas.text(what, (area.x + 10, y), 14, theme.BAD if what == "Faults" else theme.QUIET)
        is_list = what in _LISTS
        lines = _in_two_lines(text, area.width - 86) if is_list and spare > 0 else [text]
        spare -= len(lines) - 1
        for line in lines:
            canvas.text(line, (area.x + 80, y + is_list), 13 if is_list else 14, width=area.width - 86)
            if canvas.points_at(Rect(area.x, y, area.width, _LINE)):
                canvas.tip = Tip(what, note=text)
            y += _LINE
    status = ", ".join(_conditions(state, character)) if character else ""
    canvas.text(status, (area.x + 10, area.bottom - 26), 14, theme.GOLD, width=area.width - 20)
    if canvas.points_at(Rect(area.x, area.bottom - 26, area.width, _LINE)) and status:
        canvas.tip = Tip(unit.name, note=status)


def _in_two_lines(listing: str, width: int) -> list[str]:
    items = listing.split(", ")
    fits = (
        count
        for count in range(len(items), 1, -1)
        if theme.font(13).size(", ".join(items[:count]))[0] < width
    )
    count = next(fits, 1)
    return [", ".join(part) for part in (items[:count], items[count:]) if part]


def _vehicle_rows(state: State, vehicle: Vehicle, deciding: Character | None) -> Iterator[tuple[str, str]]:
    able, chassis = performance(vehicle, state.figures), vehicle.chassis
    speed = f"{vehicle.mph} mph{' in reverse' * vehicle.reversing}, factor {vehicle_factor(vehicle.mph)}"
    yield "Speed", "wrecked" if vehicle.wrecked else f"{speed}, handling {able.handling}"
    yield "Limits", f"top {able.top_mph}, accelerate {able.acceleration}, brake {able.braking}"
    facings: tuple[Facing, ...] = ("front", "side", "rear", "floor")
    yield "SP", ", ".join(f"{facing} {sp_at(vehicle, facing)}" for facing in facings)
    for gun, mount in list(zip(vehicle.guns, chassis.all_mounts, strict=True))[:_MOST_GUNS]:
        yield mount.points.capitalize(), _gun(gun)
    if chassis.passives:
        yield "Lays", ", ".join(f"{kind} {loads_left(vehicle, kind)}" for kind in sorted(chassis.passives))
    crew = [f"{one.sheet.profile.name} {one.hits}/{one.sheet.profile.hits}" for one in state.crew_of(vehicle)]
    yield "Crew", ", ".join(["no driver"] * (not vehicle.driver) + crew) if crew else "nobody"
    if one := deciding or next(iter(state.crew_of(vehicle)), None):
        yield (
            "Driving" if one.id == vehicle.driver else "Riding",
            f"Action d{one.sheet.profile.action}, {_skills(one)}",
        )
    if vehicle.faults:
        yield (
            "Faults",
            ", ".join(FAULTS[each.name] + " (rigged)" * bool(each.rigged_through) for each in vehicle.faults),
        )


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
    yield "Skills", _skills(character)


def _skills(character: Character) -> str:
    profile, best_first = (
        character.sheet.profile,
        sorted(character.sheet.specialisms, key=lambda each: -each[1]),
    )
    skills = [f"{ABILITIES[profile.role]} +{ABILITY_LEVEL}"] if profile.role else []
    skills += [f"{specialism.name} +{bonus}" for specialism, bonus in best_first]
    return ", ".join(skills) or "none"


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
        "fighting for control": character.at_a_loss,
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
