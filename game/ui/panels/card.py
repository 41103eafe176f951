"""A unit's card."""

from collections.abc import Iterator
from dataclasses import dataclass

from pygame import Rect

from game.board.geometry import CM, centimetres
from game.content.crews.descriptions import role_name
from game.engine.queries import State
from game.records.report import FAULTS, order_words
from game.rules.actions import RELOAD_ACTIONS, augmented_reactions_cost, is_broken
from game.rules.characters import ABILITIES, speed_on_foot
from game.rules.chart import vehicle_factor
from game.rules.firing import MOST_AIM, range_on_table
from game.rules.melee import best_melee_weapon
from game.rules.units import Character, Gun, Unit, Vehicle
from game.rules.vehicles import faults, loads_left, performance, why_not_work
from game.rules.wounds import STUN_PHASES, wound_level
from game.text import spoken
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.kit.theme import Colour
from game.ui.panels.diagram import draw_body, draw_hull
from game.ui.scene.labels import mark_picture
from game.ui.scene.miniatures import icon, people_of, stun_left
from game.ui.session.history import Snapshot

CARD_HEIGHT = 274
_LINE, _LINES, _LISTS = 18, 7, 3


def draw_card(
    canvas: Canvas, area: Rect, snapshot: Snapshot, unit: Unit, deciding: Character | None = None
) -> None:
    state, colour = snapshot.view, canvas.styles.colour(unit.side)
    one = deciding or next(iter(people_of(state, unit)), None)
    canvas.box(area, theme.RAISED, theme.mix(colour, theme.PANEL, 0.4))
    with canvas.within(area.move_to(width=65)):  # a long gun would reach into the name
        canvas.place(icon(canvas, unit, 52), (area.x + 34, area.y + 27), "center")
    canvas.text(unit.name, (area.x + 68, area.y + 2), 21, colour, bold=True, width=area.width - 76)
    model = unit.chassis.name if isinstance(unit, Vehicle) else unit.sheet.profile.name
    if isinstance(unit, Character) and unit.sheet.profile.named:
        model = role_name(unit.sheet.profile.role)
    if one:
        model += f", {canvas.styles.name(unit.side)}"
    canvas.text(model, (area.x + 68, area.y + 28), 14, theme.QUIET, width=area.width - 76)
    if one and one.is_marker:
        hides = f"It hides a character, or nobody. It moves {speed_on_foot(one, state.figures)} cm a turn"
        hides += f", and rolls a d{state.figures.marker_die} against being spotted."
        canvas.paragraph(hides, (area.x + 10, area.y + 58), 15, theme.TEXT, area.width - 20)
        return
    most = unit.chassis.hits if isinstance(unit, Vehicle) else unit.sheet.profile.hits
    canvas.text(f"Hits {unit.hits}/{most}", (area.x + 10, area.y + 50), 14, bold=True)
    canvas.meter(Rect(area.x + 108, area.y + 56, area.width - 118, 8), unit.hits / most)
    if isinstance(unit, Vehicle):
        draw_hull(canvas, (area.x + 6, area.y + 72), unit)
    else:
        draw_body(canvas, (area.x + 6, area.y + 72), unit, snapshot.wounds)
    gauges = [*_gauges(state, unit, one)]
    lines = [*(_driving(state, unit) if isinstance(unit, Vehicle) else _on_foot(state, unit))]
    shown: list[Gauge | str] = [*gauges, *lines]
    for number, each in enumerate(shown[:_LINES]):
        row = Rect(area.x + 108, area.y + 70 + number * _LINE, area.width - 118, _LINE)
        if isinstance(each, str):
            canvas.text(each, row.topleft, 14, width=row.width)
        else:
            _draw_gauge(canvas, row, each)
        if canvas.spot(str(each), row):
            rows = [(gauge.name, f"{gauge.filled} of {gauge.most}") for gauge in gauges]
            canvas.tip = Tip(
                unit.name, rows, "\n".join([*(gauge.note for gauge in gauges if gauge.note), *lines])
            )
    lists, y = dict(_lists(state, unit, one)), area.y + 198
    conditions = [*_conditions(state, one)] if one else []
    status = _in_lines(canvas, conditions, 14, area.width - 20, 2)
    room = _LISTS - len(status[1:])  # what is happening to it matters more than its last list
    spare = room - len(lists)
    for what, text in list(lists.items())[:room]:
        parts = _in_lines(canvas, text.split(", "), 13, area.width - 62, 2 if spare > 0 else 1)
        spare -= len(parts) - 1
        row = Rect(area.x + 10, y, area.width - 20, 17 * len(parts))
        canvas.text(what, row.topleft, 13, theme.BAD if what == "Faults" else theme.QUIET)
        for part in parts:
            y = canvas.text(part, (row.x + 42, y), 13, width=row.width - 42).y + 17
        if canvas.spot(what, row):
            canvas.tip = Tip(what, note="\n".join(f"{name}: {all_of}" for name, all_of in lists.items()))
    row = Rect(area.x + 10, 0, area.width - 20, 17 * len(status)).move_to(bottom=area.bottom - 7)
    for number, line in enumerate(status):
        canvas.text(line, (row.x, row.y + 17 * number), 14, theme.GOLD, width=row.width)
    if status and canvas.spot("status", row):
        canvas.tip = Tip(unit.name, note=", ".join(conditions))


def _in_lines(canvas: Canvas, items: list[str], size: int, width: int, most: int) -> list[str]:
    """At most so many lines of whole items, ending in a count of those that there is no room for."""
    for count in range(len(items), 0, -1):
        more = [f"+{len(items) - count} more"] if items[count:] else []
        lines: list[str] = []
        for each in (*items[:count], *more):
            if lines and canvas.width_of(f"{lines[-1]}, {each}", size) <= width:
                lines[-1] += f", {each}"
            else:
                lines.append(each)
        if len(lines) <= most:
            return lines
    return items[:1]


@dataclass(frozen=True)
class Gauge:
    name: str
    filled: int
    most: int
    colour: Colour = theme.GOLD
    note: str = ""
    trouble: str = ""  # shown in place of the count


def _draw_gauge(canvas: Canvas, row: Rect, gauge: Gauge) -> None:
    if gauge.trouble:
        word = canvas.text(gauge.trouble, row.topright, 13, theme.BAD, bold=True, anchor="topright")
        mark = mark_picture(
            "mark_jammed" if gauge.trouble == "JAMMED" else "mark_gun_lost", canvas.pixels(16)
        )
        canvas.place(mark, (word.left - 3, row.centery), "midright")
        canvas.text(gauge.name, row.topleft, 14, theme.QUIET, width=word.left - row.x - 22)
        return
    count = canvas.text(
        f"{gauge.filled}/{gauge.most}", row.topright, 13, gauge.colour, bold=True, anchor="topright"
    )
    if canvas.width_of(gauge.name, 14) > row.width - 93:  # the name matters more than the bar
        canvas.text(gauge.name, row.topleft, 14, width=count.left - row.x - 4)
        return
    bar = Rect(row.right - 90, row.y + 5, min(54, count.left - row.right + 86), 9)
    canvas.text(gauge.name, row.topleft, 14, width=row.width - 93)
    if gauge.most > 12:
        canvas.meter(bar, gauge.filled / gauge.most, gauge.colour)
        return
    step = min(9, bar.width // gauge.most)
    for number in range(gauge.most):
        pip = Rect(bar.x + number * step, bar.y, step - 2 if step > 5 else step - 1, bar.height)
        canvas.box(pip, gauge.colour if number < gauge.filled else theme.VOID, radius=1)


def _gauges(state: State, unit: Unit, one: Character | None) -> Iterator[Gauge]:
    if one and (left := stun_left(state, one)):
        yield Gauge("Stunned", left, 1 if state.is_firefight else STUN_PHASES, theme.BAD)
    guns = list(unit.guns) if isinstance(unit, Vehicle) else []
    if one and one.gun and one.mount is None:
        guns.append(one.gun)
    for mount, gun in enumerate(guns):
        is_mounted = isinstance(unit, Vehicle) and mount < len(unit.guns)
        trouble = "JAMMED" if gun.jammed else ""
        if is_broken(gun, state.clock):
            trouble = "BROKEN"
        if isinstance(unit, Vehicle) and is_mounted and why_not_work(unit, mount):
            trouble = "LOST" if "gun_lost" in faults(unit, mount) else "DISABLED"
        note = f"{gun.name}: {trouble.lower() or gun.weapon.damage}"
        yield Gauge(gun.name, gun.rounds, gun.weapon.magazine, theme.TEXT, note, trouble)
        if gun.reloading:
            yield Gauge("Reloading", gun.reloading, RELOAD_ACTIONS)
        if gun.ready_at > state.clock and gun.weapon.recharge:
            yield Gauge(
                "Recharging",
                max(0, gun.weapon.recharge + 1 - gun.ready_at + state.clock),
                gun.weapon.recharge + 1,
            )
    if one and one.aim_target:
        yield Gauge(f"Aim: {state.piece(one.aim_target).name}", one.aim, MOST_AIM, theme.GOOD)
    if one and one.sheet.profile.extra_actions and not state.is_firefight:
        yield Gauge("Extra actions", one.extra_actions, one.sheet.profile.extra_actions, theme.GOOD)


def _driving(state: State, vehicle: Vehicle) -> Iterator[str]:
    able = performance(vehicle, state.figures)
    way = " in reverse" if vehicle.reversing else ""
    speed = f"{vehicle.mph} mph{way}, factor {vehicle_factor(vehicle.mph)}"
    yield "Wrecked" if vehicle.wrecked else speed
    yield f"Top {able.top_mph}, handling {able.handling}"
    yield f"Accelerates {able.acceleration}, brakes {able.braking}"
    if loads := [f"{kind} {loads_left(vehicle, kind)}" for kind in sorted(vehicle.chassis.passives)]:
        yield f"Lays {', '.join(loads)}"


def _on_foot(state: State, one: Character) -> Iterator[str]:
    profile = one.sheet.profile
    if one.gun:
        reach = range_on_table(one.gun.weapon.range_m, state.figures) // CM
        yield f"Damage {one.gun.weapon.damage}, range {reach} cm"
    if blade := best_melee_weapon(one):
        yield f"{blade.name} ({blade.grade})"
    yield f"Action d{profile.action}, Wits d{profile.wits}, Ego d{profile.ego}"
    speed = speed_on_foot(one, state.figures)
    left = f", {centimetres(max(0, speed * CM - one.walked))} left" if one.walked else ""
    yield f"{speed} cm a turn{left}"


def _lists(state: State, unit: Unit, one: Character | None) -> Iterator[tuple[str, str]]:
    if isinstance(unit, Vehicle):
        if unit.faults:
            faults = (
                FAULTS[each.name] + (" (rigged)" if each.rigged_through else "") for each in unit.faults
            )
            yield "Faults", ", ".join(faults)
        crew = [
            f"{each.sheet.profile.name} {each.hits}/{each.sheet.profile.hits}" for each in state.crew_of(unit)
        ]
        if crew and not unit.driver:
            crew.insert(0, "no driver")
        yield "Crew", ", ".join(crew) or "nobody"
    if one:
        die = [] if one.id == unit.id else [f"Action d{one.sheet.profile.action}"]
        yield "Skills", ", ".join([*die, *_skills(one)]) or "none"
        yield from [("Kit", kit)] if (kit := ", ".join(_kit(state, one))) else []


def _skills(character: Character) -> list[str]:
    profile, best_first = (
        character.sheet.profile,
        sorted(character.sheet.specialisms, key=lambda each: -each[1]),
    )
    skills = [f"{ABILITIES[profile.role]} +{profile.level}"] if profile.role else []
    skills += [f"{specialism.name} +{bonus}" for specialism, bonus in best_first]
    skills += [f"{trait.name} {trait.bonus:+}" for trait in profile.traits]
    return skills


def _kit(state: State, character: Character) -> Iterator[str]:
    profile = character.sheet.profile
    if extra := profile.extra_actions:
        yield f"Augmented Reactions {extra} (${augmented_reactions_cost(extra) // 1000}k)"
    yield from (gun.name for gun in character.spare_guns)
    yield from (state.scenario.catalogue.grenades[key].name for key in character.grenades)
    yield from [f"medical kit +{profile.kit_level}"] if profile.kit_level else []
    yield from (each.name for each in character.sheet.cyberware)


def _conditions(state: State, character: Character) -> Iterator[str]:
    if character.status != "active":
        yield "out of action, but stable" if character.status == "stable" else character.status
        return
    if character.damage:
        yield f"{wound_level(character.damage)} wound"
    yield from (f"no {spoken(limb)}" for limb in character.severed)
    if gun := state.gun_of(character):
        yield from _gun_conditions(state, gun)
    orders = state.engaging.get(character.id), *map(state.orders.get, (character.id, character.aboard or ""))
    for order in filter(None, orders):
        whom = state.piece(order.given.target).name if order.given.target else ""
        yield f"told to {order_words(order.given, whom)}"
    marks = {
        "fighting for control": character.fighting_for_control,
        "prone": character.prone,
        "on a roof": state.on_roof(character),
        "in ambush": character.ambush_at == max(1, state.clock),
        "edge": character.edge,
        "Fast Draw": character.drew_fast,
        "strikes back": character.id in state.striking_back,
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
