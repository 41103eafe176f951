"""The lists from which a character or a vehicle is added."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.content.crews.editing import joined
from game.rules.costs import cost_of
from game.rules.crews import Member, Ride
from game.rules.shop import Shop
from game.text import dollars, sentence
from game.ui.builder.draft import Draft
from game.ui.builder.stock import ready_made_characters, ready_made_vehicles
from game.ui.builder.summary import figure_of
from game.ui.kit.canvas import Canvas, Press
from game.ui.scene.miniatures import icon
from game.ui.screens.choice_dialog import Choice


def character_choices(draft: Draft, add: Callable[[Member], object]) -> Iterator[Choice]:
    shop = draft.shop
    for member in ready_made_characters(shop):
        weapons = [shop.firearms[key].name for key in member.guns]
        weapons += [shop.melee_weapons[member.melee_weapon].name] if member.melee_weapon else []
        weapons += [shop.cyberware[key].name for key in member.cyberware if shop.cyberware[key].melee_weapon]
        skills = ", ".join(
            f"{shop.specialisms[key].name} +{bonus}" for key, bonus in member.specialisms.items()
        )
        about = ". ".join(filter(None, [", ".join(weapons), skills]))
        yield _choice(draft, about, partial(add, member), member)


def vehicle_choices(draft: Draft, add: Callable[[Ride, Member], object]) -> Iterator[Choice]:
    shop = draft.shop
    for ride, driver in ready_made_vehicles(shop):
        chassis = shop.vehicles[ride.chassis]
        guns = " and ".join(shop.firearms[each.weapon].name for each in ride.weapons.values())
        about = f"{guns or 'No weapon'}; {chassis.hits} Hits, {chassis.top_mph} mph; with a driver"
        yield _choice(draft, about, partial(add, ride, driver), ride, driver)


def _choice(draft: Draft, about: str, press: Press, *bought: Member | Ride) -> Choice:
    """It is named and pictured for the first thing that is bought."""
    crew = draft.crew
    for one in reversed(bought):
        seats = {"seats": (crew.characters[-1].name,)} if isinstance(one, Ride) else {}
        crew = joined(crew, replace(one, **seats))
    warning = "\n".join(sentence(f"{each.problem}; {each.remedy}") for each in draft.would_break(crew))
    price = dollars(sum(cost_of(one, draft.shop) for one in bought))
    aside = f"breaks a limit, {price}" if warning else price
    return Choice(bought[0].name, about, press, aside, warning, picture=partial(_draw, bought[0], draft.shop))


def _draw(one: Member | Ride, shop: Shop, canvas: Canvas, area: Rect) -> None:
    canvas.place(
        icon(canvas, figure_of(one, shop), 58 if isinstance(one, Ride) else 36), area.center, "center"
    )
