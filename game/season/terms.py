"""A season's figures. assets/season/season.toml explains each.

A season carries its own, so a figure that is added later needs a default that changes nothing.
"""

from typing import Annotated

from msgspec import Meta

from game.rules.catalogue import Dollars, Location, Trait
from game.rules.crews import Member, Name
from game.rules.figures import Count, Entry, Positive


class Limb(Entry, frozen=True):
    lost: Trait
    cyber: Trait


class Terms(Entry, frozen=True):
    rounds: Annotated[int, Meta(ge=1, le=20)]
    win_points: Count
    draw_points: Count
    final_times: Count
    first_limit: Dollars
    limit_rise: Dollars
    pay: Dollars
    winners_bonus: Dollars
    most_hired_guns: Annotated[int, Meta(ge=1, le=20)]
    dead_on: Count
    scarred_on: Count
    misses_on: Count
    med_tech_bonus: Count
    clinic_price: Dollars
    clinic_beds: Count
    replacement_price: Dollars
    limb_price: Dollars
    rebuild_percent: Count
    loses_fitting_on: Count
    dearest_loss: Dollars
    dearest_salvage: Dollars
    salvage_choices: Count
    experience_for_a_game: Count
    experience_for_a_downing: Count
    experience_for_scoring: Count
    experience_for_an_advance: Positive
    concede_below_percent: Count
    recruits: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=200)]
    scars: Annotated[tuple[Trait, ...], Meta(max_length=12)]
    limbs: dict[Location, Limb]
    hired_guns: Annotated[tuple[Member, ...], Meta(min_length=1, max_length=20)]
