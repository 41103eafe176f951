"""The pages on which a vehicle is fitted."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import get_args

from msgspec.structs import replace
from pygame import Rect

from game.content.crews import descriptions
from game.content.crews.editing import changed, seated, with_chassis
from game.rules.catalogue import Facing, HardPoint
from game.rules.collisions import SP_PER_ARMOUR
from game.rules.crews import MOST_PIECES, Crew, Mounting, Ride
from game.rules.mustering import chassis_of
from game.text import counted, dollars, sentence, spoken
from game.ui.builder.form import Form, Offer
from game.ui.kit.canvas import Tip

_MOST_PLATES = 6


def chassis(form: Form, ride: Ride) -> None:
    draft, shop, bare = form.draft, form.shop, form.shop.vehicles[ride.chassis]

    def offers() -> Iterator[Offer]:
        now = draft.one  # a name may have been typed since this was drawn
        assert isinstance(now, Ride)
        for key, each in shop.vehicles.items():
            if each.cost is not None:
                yield Offer(
                    each.name,
                    descriptions.of_chassis(each),
                    changed(draft.crew, now, with_chassis(now, key, shop)),
                )

    form.name_and_notes()
    form.canvas.button(
        bare.name,
        form.row("Chassis", gap=8).move_to(width=220),
        form.offer_list("Chassis", offers),
        called="Chassis: change",
    )
    form.beside(form.row(gap=-4), descriptions.of_chassis(bare))
    for seat in range(min(12, max(bare.seats, len(ride.seats)))):
        is_on_the_right = bare.seats > 8 and seat % 2 == 1
        if not is_on_the_right:
            row = form.row() if seat else form.row("Seats", gap=4)
        name = ride.seats[seat] if seat < len(ride.seats) else "empty"
        job = "Driver" if seat == 0 else f"Seat {seat + 1}"
        press = form.offer_list(job, partial(_for_a_seat, form, seat)) if seat <= len(ride.seats) else None
        area = Rect(row.x + 226 if is_on_the_right else row.x, row.y, 220, row.height)
        form.canvas.button(f"{job}: {name}", area, press, size=14)


def weapons(form: Form, ride: Ride) -> None:
    shop, bare = form.shop, form.shop.vehicles[ride.chassis]
    for name in [*dict.fromkeys([*bare.hard_points, *ride.weapons])][:9]:
        point, fitted, label = (
            bare.hard_points.get(name, HardPoint()),
            ride.weapons.get(name),
            spoken(name).capitalize(),
        )
        row, gun = form.row(label), shop.firearms[fitted.weapon] if fitted else None
        choose = form.offer_list(label, partial(_for_a_hard_point, form, ride, name))
        if (
            form.canvas.button(
                gun.name if gun else "empty",
                row.move_to(width=190),
                choose,
                size=14,
                called=f"{label}: weapon",
            )
            and gun
        ):
            form.canvas.tip = Tip(gun.name, note=sentence(descriptions.of_gun(gun, form.shop.figures)))
        if not fitted:
            form.beside(row.move_to(x=row.x + 200, width=200), f"takes up to {point.heaviest}")
            continue
        way = fitted.way_on(point)
        turn = form.offer_list(f"{label}: which way", partial(_ways, form, ride, name, point))
        can_turn = point.points != (way,)
        form.canvas.button(
            way,
            row.move_to(x=row.x + 196, width=80),
            turn if can_turn else None,
            size=14,
            called=f"{label}: way",
        )
        choose_gunner = form.offer_list(f"{label}: who fires it", partial(_gunners, form, ride, name))
        gunner = f"fired by {fitted.gunner or next(iter(ride.seats), 'the driver')}"
        area = row.move_to(x=row.x + 282, width=row.width - 282)
        form.canvas.button(
            gunner,
            area,
            choose_gunner if ride.seats[1:] or fitted.gunner else None,
            size=14,
            called=f"{label}: gunner",
        )
    form.columns = 2 if len(ride.passives) > 4 else 1
    kits = {
        key: (
            kit.name,
            descriptions.PASSIVES[key]
            + (f"; {fit.loads} loads, weight {fit.weight}" if (fit := kit.fits.get(bare.kind)) else ""),
        )
        for key, kit in shop.passives.items()
    }
    form.item_list(
        "Passives", "passives", kits, MOST_PIECES, [key for key in kits if key not in ride.passives]
    )
    form.remark(
        f"It has room for {counted(bare.passive_slots, 'passive')}. An action fires one weapon. "
        "Like weapons that point one way and have one gunner are linked: "
        "they make one roll, and a hit lands a round from each."
    )


def fittings(form: Form, ride: Ride) -> None:
    draft, shop, kind = form.draft, form.shop, form.shop.vehicles[ride.chassis].kind
    sorts = {
        each.name: (key == ride.plating, partial(draft.edit, plating=key))
        for key, each in shop.plating.items()
    }
    form.switch(form.row("Armour").move_to(width=min(460, 130 * len(sorts))), sorts)
    plates, built = shop.plating[ride.plating].fits.get(kind, {}), chassis_of(ride, shop)
    for facing in (each for each in get_args(Facing) if each in plates or ride.armour.get(each)):
        rest = form.stepper(
            form.row(facing.title()),
            facing,
            ride.armour.get(facing, 0),
            range(_MOST_PLATES + 1),
            partial(_plate, form, ride, facing),
        )
        each = (
            f"; a plate adds {SP_PER_ARMOUR}, for {dollars(plate.cost)} and weight {plate.weight}"
            if (plate := plates.get(facing))
            else ""
        )
        form.beside(rest, f"SP {built.facings[facing]}{each}")
    form.columns = 2 if len(ride.upgrades) > 6 else 1
    upgrades = {
        key: (
            each.name,
            descriptions.of_upgrade(each)
            + (f"; weight {fit.weight}" if (fit := each.fits.get(kind)) and fit.weight else ""),
        )
        for key, each in shop.upgrades.items()
    }
    form.item_list(
        "Upgrades", "upgrades", upgrades, MOST_PIECES, [key for key in upgrades if key not in ride.upgrades]
    )
    garage = shop.garage
    form.remark(
        f"Each quarter of the payload that is left free adds {garage.light_mph} mph of top speed "
        f"and {garage.light_acceleration} of acceleration."
    )


PAGES: dict[str, Callable[[Form, Ride], None]] = {
    "Chassis": chassis,
    "Weapons": weapons,
    "Fittings": fittings,
}


def _for_a_seat(form: Form, seat: int) -> Iterator[Offer]:
    crew, ride = form.draft.crew, form.draft.one
    assert isinstance(ride, Ride)
    yield Offer("Nobody", "whoever has the seat goes on foot", seated(crew, ride, seat, None))
    for member in crew.characters:
        aboard = crew.ride_of(member)
        skills = (f"{form.shop.specialisms[key].name} +{bonus}" for key, bonus in member.specialisms.items())
        about = ", ".join([f"aboard {aboard.name}" if aboard else "on foot", *skills])
        yield Offer(member.name, about, seated(crew, ride, seat, member))


def _for_a_hard_point(form: Form, ride: Ride, name: str) -> Iterator[Offer]:
    yield Offer(
        "Nothing",
        "",
        form.draft.with_changes(weapons={key: each for key, each in ride.weapons.items() if key != name}),
    )
    for key, gun in form.shop.firearms.items():
        if gun.kind == "mounted":
            yield Offer(
                gun.name,
                f"{descriptions.of_gun(gun, form.shop.figures)}; weight {gun.weight}",
                _mounted(form, ride, name, weapon=key),
            )


def _ways(form: Form, ride: Ride, name: str, point: HardPoint) -> Iterator[Offer]:
    shop, degrees = form.shop, form.shop.figures.arc_degrees
    for way in point.points:
        crew = _mounted(form, ride, name, points=None if way == point.points[0] else way)
        turret = next((key for key, each in shop.upgrades.items() if each.turret), None)
        if (
            way == "turret"
            and turret
            and not any(shop.upgrades[key].turret for key in ride.upgrades)
            and len(ride.upgrades) < MOST_PIECES
        ):
            fitted = crew.vehicles[form.draft.crew.vehicles.index(ride)]
            crew = changed(crew, fitted, replace(fitted, upgrades=(*ride.upgrades, turret)))
        yield Offer(
            way.title(),
            "all round; it needs a turret" if way == "turret" else f"{degrees} degrees to each side",
            crew,
        )


def _gunners(form: Form, ride: Ride, name: str) -> Iterator[Offer]:
    for seat, who in enumerate(ride.seats or ["The driver"]):
        yield Offer(
            who,
            "a passenger" if seat else "the driver",
            _mounted(form, ride, name, gunner=who if seat else None),
        )


def _mounted(form: Form, ride: Ride, name: str, **changes: str | None) -> Crew:
    fitted = replace(ride.weapons.get(name, Mounting("")), **changes)
    return form.draft.with_changes(weapons=ride.weapons | {name: fitted})


def _plate(form: Form, ride: Ride, facing: Facing, plates: int) -> None:
    form.draft.edit(armour={key: each for key, each in (ride.armour | {facing: plates}).items() if each})
