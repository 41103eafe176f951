"""A shop with the source games' own prices, so that tuning the shipped ones breaks no test."""

from pathlib import Path

from msgspec.structs import replace

from game.content.catalogue import extended, shipped_catalogue
from game.rules.crews import Crew, Member, Ride

PRICES = Path(__file__).with_name("prices.toml")
SHAVE = Path(__file__).with_name("shave.toml")
SHOP = extended(shipped_catalogue(), PRICES)


def member(name="Vega", **changes):
    return replace(Member(name, 10, 8, 6, 8, "solo"), **changes)


def car(name="Mule", chassis="renegade", seats=("Vega",), **changes):
    return replace(Ride(name, chassis, seats), **changes)


def crew(*everyone, budget=10**7):
    characters = tuple(each for each in everyone if isinstance(each, Member))
    return Crew("Test", 2, budget, "", characters, tuple(each for each in everyone if isinstance(each, Ride)))
