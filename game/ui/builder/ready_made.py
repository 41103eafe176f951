"""The lists from which a character or a vehicle is added."""

from collections.abc import Callable, Iterator
from functools import partial

from pygame import Rect

from game.content.crews import descriptions
from game.rules.costs import cost_of
from game.rules.crews import Member, Ride
from game.rules.shop import Shop
from game.text import dollars
from game.ui.builder.stock import ready_made_characters, ready_made_vehicles
from game.ui.builder.summary import figure_of
from game.ui.kit.canvas import Canvas
from game.ui.scene.miniatures import icon
from game.ui.screens.choice_dialog import Choice


def character_choices(shop: Shop, add: Callable[[Member], object]) -> Iterator[Choice]:
    for member in ready_made_characters(shop):
        about = [
            descriptions.role_name(member.role),
            *(shop.firearms[key].name for key in member.guns),
            *([shop.melee_weapons[member.melee_weapon].name] if member.melee_weapon else []),
            *(shop.cyberware[key].name for key in member.cyberware),
            *(shop.armour[key].name for key in member.armour),
        ]
        price, picture = dollars(cost_of(member, shop)), partial(_draw, member, shop)
        yield Choice(member.name, ", ".join(about), partial(add, member), price, picture=picture)


def vehicle_choices(shop: Shop, add: Callable[[Ride, Member], object]) -> Iterator[Choice]:
    for ride, driver in ready_made_vehicles(shop):
        chassis = shop.vehicles[ride.chassis]
        guns = " and ".join(shop.firearms[each.weapon].name for each in ride.weapons.values())
        about = f"{guns or 'No weapon'}; {chassis.hits} Hits, {chassis.top_mph} mph; with a driver"
        price = dollars(cost_of(ride, shop) + cost_of(driver, shop))
        yield Choice(ride.name, about, partial(add, ride, driver), price, picture=partial(_draw, ride, shop))


def _draw(one: Member | Ride, shop: Shop, canvas: Canvas, area: Rect) -> None:
    canvas.place(
        icon(canvas, figure_of(one, shop), 58 if isinstance(one, Ride) else 36), area.center, "center"
    )
