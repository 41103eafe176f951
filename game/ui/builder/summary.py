"""What a character or a vehicle comes to on the table, and the limits that the crew breaks."""

from collections.abc import Sequence

from pygame import Rect

from game.content.crews import descriptions
from game.engine.queries import Placement
from game.errors import Flaw
from game.rules.armour import armour_class
from game.rules.characters import encumbrance, speed_on_foot
from game.rules.chart import chart_row, pedestrian_factor, vehicle_factor
from game.rules.costs import bill, cost_of, load_of
from game.rules.crews import Crew, Member, Ride
from game.rules.mustering import character_of, key_of, mustered
from game.rules.shop import Shop
from game.rules.units import Character, Unit, Vehicle
from game.text import dollars, sentence
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.panels.diagram import draw_body, draw_hull
from game.ui.panels.strip import NORTH
from game.ui.scene.miniatures import icon

SIDE = "crew"  # whose paint the figures wear


def figure_of(one: Member | Ride, shop: Shop) -> Unit:
    if isinstance(one, Member):
        return character_of(one, shop, SIDE)
    parked = Placement("-", one.name, SIDE, key_of("", one.name), (0, 0), empty=True)
    vehicle = parked.pieces(mustered(shop, Crew("-", vehicles=(one,)), ""))[1]
    assert vehicle
    return vehicle


def draw_portrait(
    canvas: Canvas, row: Rect, one: Member | Ride, crew: Crew, shop: Shop, is_flawed: bool
) -> None:
    """Draws a line of a roster: figure, name, cost and equipment."""
    canvas.place(
        icon(canvas, figure_of(one, shop), 36 if isinstance(one, Ride) else 30),
        (row.x + 24, row.centery),
        "center",
    )
    cost = canvas.text(
        dollars(cost_of(one, shop)), (row.right - 8, row.y + 3), 14, theme.GOLD, anchor="topright"
    )
    canvas.text(
        one.name,
        (row.x + 48, row.y),
        16,
        theme.BAD if is_flawed else theme.TEXT,
        bold=True,
        width=cost.left - row.x - 52,
    )
    if isinstance(one, Ride):
        about = [
            shop.vehicles[one.chassis].name,
            *(shop.firearms[each.weapon].name for each in one.weapons.values()),
        ]
    else:
        ride = crew.ride_of(one)
        about = [
            descriptions.role_name(one.role),
            *([f"in {ride.name}"] if ride else [shop.firearms[key].name for key in one.guns]),
        ]
    canvas.text(", ".join(about), (row.x + 48, row.y + 20), 13, theme.QUIET, width=row.width - 54)


def draw_line_up(canvas: Canvas, area: Rect, crew: Crew, shop: Shop) -> None:
    """The figures side by side, to one scale, as on the lid of a box."""
    figures = [figure_of(one, shop) for one in crew.everyone]
    sizes = [
        (each.chassis.width_mm + 8, each.chassis.length_mm) if isinstance(each, Vehicle) else (26, 23)
        for each in figures
    ]
    across = sum(width for width, _ in sizes)
    scale = min(3, (area.width - 20) / across, (area.height - 12) / max(length for _, length in sizes))
    canvas.box(area, theme.mix(theme.PANEL, theme.RULE, 0.55))
    canvas.dashes(
        (area.x + 8, area.centery), (area.right - 8, area.centery), theme.mix(theme.RULE, theme.GOLD, 0.35), 2
    )
    x = area.centerx - across * scale / 2
    for figure, (width, length) in zip(figures, sizes, strict=True):
        canvas.place(
            icon(canvas, figure, max(4, round(length * scale)), NORTH),
            (x + width * scale / 2, area.centery),
            "center",
        )
        x += width * scale


def draw_summary(canvas: Canvas, area: Rect, one: Member | Ride, shop: Shop) -> int:
    """Draws the figures of a character or a vehicle. Returns the y at which they end."""
    figure = figure_of(one, shop)
    cost = canvas.text(
        dollars(cost_of(one, shop)), (area.right, area.y + 3), 17, theme.GOLD, bold=True, anchor="topright"
    )
    canvas.text(one.name, area.topleft, 21, bold=True, width=cost.left - area.x - 6)
    if canvas.spot("bill", cost):
        canvas.tip = Tip(one.name, [(line.what, dollars(line.cost)) for line in bill(one, shop)][:24])
    if isinstance(figure, Vehicle):
        draw_hull(canvas, (area.x - 2, area.y + 36), figure)
        factor, rows = vehicle_factor(figure.chassis.top_mph), _on_the_road(figure)
    else:
        draw_body(canvas, (area.x - 4, area.y + 36), figure, {})
        factor, rows = pedestrian_factor(speed_on_foot(figure, shop.figures)), _on_foot(figure, shop)
    for number, (what, amount) in enumerate(rows.items()):
        y = area.y + 36 + 21 * number
        canvas.text(what, (area.x + 104, y), 14, theme.QUIET)
        canvas.text(amount, (area.right, y), 14, bold=True, anchor="topright")
    y, width = area.y + 166, area.width // 6
    canvas.text(
        f"Moves by phase{' at top speed' if isinstance(one, Ride) else ''}: factor {factor}",
        (area.x, y),
        14,
        theme.QUIET,
        width=area.width,
    )
    for phase, moves in enumerate(chart_row(factor)):
        cell = Rect(area.x + phase * width, y + 22, width - 3, 34)
        canvas.box(cell, theme.RAISED if moves else theme.VOID, theme.RULE, 4)
        canvas.text(str(phase + 1), (cell.centerx, cell.y), 12, theme.QUIET, anchor="midtop")
        for move in range(moves):
            canvas.disc((cell.centerx + 10 * (move - (moves - 1) / 2), cell.bottom - 10), 4, theme.GOLD)
    if not isinstance(one, Ride):
        return y + 68
    load, payload = load_of(one, shop), shop.vehicles[one.chassis].payload
    canvas.text(f"Carries {load} of {payload}", (area.x, y + 62), 14, theme.QUIET)
    canvas.meter(
        Rect(area.x + 124, y + 68, area.width - 124, 8),
        load / max(1, payload),
        theme.BAD if load > payload else theme.GOOD,
    )
    return y + 92


def draw_flaws(canvas: Canvas, area: Rect, flaws: list[Flaw], cautions: Sequence[str] = ()) -> None:
    """Draws the limits that are broken, and then what is legal but unwise."""
    lines = [(sentence(_words_of(flaw)), theme.BAD) for flaw in flaws]
    lines += [(caution, theme.GOLD) for caution in cautions]
    if not lines:
        canvas.text("Within every limit, and ready to play.", area.topleft, 15, theme.GOOD, width=area.width)
    y = area.y
    for number, (text, colour) in enumerate(lines):
        bottom = area.bottom - 18 if lines[number + 1 :] else area.bottom  # room to say that there are more
        if y + canvas.size_of(text, 14, area.width)[1] > bottom:
            canvas.text(f"And {len(lines) - number} more.", (area.x, y), 14, colour, bold=True)
            return
        y = canvas.paragraph(text, (area.x, y), 14, colour, area.width).bottom + 6


def _words_of(flaw: Flaw) -> str:
    words = f"{flaw.problem}; {flaw.remedy}"
    return f"{flaw.owner}: {words}" if flaw.owner else words


def _on_foot(one: Character, shop: Shop) -> dict[str, str]:
    profile, burden = one.sheet.profile, encumbrance(one)
    return {
        "Hits": str(profile.hits),
        "Speed": f"{speed_on_foot(one, shop.figures)} cm",
        "Action rolls": f"d{profile.action} - {burden}" if burden else f"d{profile.action}",
        "Damage": one.gun.weapon.damage if one.gun else "no gun",
        "Off a blow": str(armour_class(one)),
        "Extra actions": str(profile.extra_actions),
    }


def _on_the_road(vehicle: Vehicle) -> dict[str, str]:
    chassis = vehicle.chassis
    return {
        "Hits": str(chassis.hits),
        "Top speed": f"{chassis.top_mph} mph",
        "Acceleration": str(chassis.acceleration),
        "Braking": str(chassis.braking),
        "Handling": str(chassis.handling),
        "Seats": str(chassis.seats),
    }
