"""The standard prices make sense to a reader, and the shipped crews show them off."""

from itertools import permutations
from typing import get_args

import pytest
from msgspec.structs import replace

from game.content.catalogue import shipped_catalogue
from game.content.crews.files import legal_crew, shipped_crews
from game.rules.catalogue import GRADE_VALUE, Facing, Location
from game.rules.costs import cost_of, entries_of
from game.rules.crews import USUAL_BUDGET
from game.rules.limits import limits_broken_now
from game.rules.odds import totals_of

SHOP = shipped_catalogue()
CREWS = {path.stem: legal_crew(path, SHOP) for path in shipped_crews()}


def mean_of(dice):
    totals = totals_of(dice or "1d1", False)
    return sum(total * ways for total, ways in totals.items()) / totals.total()


# Each gives an entry's kind, and its merits, of which more is better. They are what a reader would compare:
# a weapon's weight, its hands and a vehicle's size are too slight to excuse a price.


def gun(one):
    reach = one.range_m or one.range_spaces
    power = mean_of(one.damage), GRADE_VALUE[one.grade], one.piercing, one.blast_m
    return one.kind, (*power, reach, -one.least_spaces, one.magazine, one.automatic, -one.recharge)


def blade(one):
    return "blade", (GRADE_VALUE[one.grade],)


def grenade(one):
    return one.effect, (mean_of(one.damage), GRADE_VALUE[one.grade], one.radius_m, one.turns, -one.save)


def armour(one):
    stops = (one.sp if place in one.covers else 0 for place in get_args(Location))
    return "armour", (*stops, GRADE_VALUE[one.grade], -one.ev)


def chassis(one):
    sides = (one.facings.get(facing, one.sp) for facing in get_args(Facing))
    driving = one.top_mph, one.acceleration, one.braking, one.handling
    return one.kind, (*sides, *driving, one.hits, one.payload, len(one.hard_points))


MERITS = {
    "firearms": gun,
    "melee_weapons": blade,
    "grenades": grenade,
    "armour": armour,
    "vehicles": chassis,
}
IMPLANTS = {key for each in SHOP.cyberware.values() for key in (each.armour, each.melee_weapon)}


def bargains(entries, merits):
    """Each pair of a kind in which the first is no worse in any way, and yet is cheaper."""
    for_sale = {key: each for key, each in entries.items() if each.cost is not None and key not in IMPLANTS}
    found = []
    for (key, one), (other_key, other) in permutations(for_sale.items(), 2):
        (kind, ours), (other_kind, theirs) = merits(one), merits(other)
        is_no_worse = kind == other_kind and all(a >= b for a, b in zip(ours, theirs, strict=True))
        if is_no_worse and one.cost < other.cost:
            found.append((key, other_key))
    return found


@pytest.mark.parametrize("table", MERITS)
def test_nothing_that_is_as_good_in_every_way_is_cheaper(table):
    assert bargains(SHOP.table(table), MERITS[table]) == []


def test_a_better_gun_for_less_would_be_found():
    plain = SHOP.firearms["machine_gun"]
    better = replace(plain, damage="8d6", cost=plain.cost - 1)
    shorter = replace(better, range_spaces=1)
    assert bargains({"plain": plain, "better": better, "shorter": shorter}, gun) == [("better", "plain")]


def test_a_minigun_costs_more_than_the_machine_guns():
    costs = [SHOP.firearms[key].cost for key in ("light_mg", "machine_gun", "minigun")]
    assert costs == sorted(costs)


def test_the_lighter_plate_is_the_dearer():
    for kind, plates in SHOP.plating["steel"].fits.items():
        for facing, steel in plates.items():
            assert SHOP.plating["plastic"].fits[kind][facing].cost > steel.cost


@pytest.mark.parametrize("name", CREWS)
def test_a_shipped_crew_is_legal_at_the_usual_budget_under_standard_and_book(name):
    crew = CREWS[name]
    assert 0.97 * USUAL_BUDGET <= cost_of(crew, SHOP) <= crew.budget == USUAL_BUDGET
    assert limits_broken_now(crew, SHOP) == []
    assert limits_broken_now(crew, shipped_catalogue("book")) == []


def test_each_crew_shows_something_off():
    def carrying(name, kind):
        on_foot = (each for each in CREWS[name].characters if not CREWS[name].ride_of(each))
        return sum(SHOP.firearms[each.guns[0]].kind == kind for each in on_foot if each.guns)

    guns = [SHOP.firearms[key] for table, key in entries_of(CREWS["arclight"]) if table == "firearms"]
    assert sum(each.uses_power for each in guns) >= 4
    assert carrying("black-flag", "handgun") >= 4
    assert carrying("night-watch", "shotgun") >= 4
    assert any(each.augmented_reactions for each in CREWS["chrome-choir"].characters)
    assert sum(each.chassis == "bike" for each in CREWS["dust-devils"].vehicles) >= 3
    assert sum(bool(each.melee_weapon) and not each.guns for each in CREWS["gutter-kings"].characters) >= 4
