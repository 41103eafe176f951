import pytest

from game.content.crews.files import legal_crew
from game.rules.armour import stopping_power
from game.rules.characters import ability, attribute_roll, speed_on_foot
from game.rules.costs import cost_of, load_of
from game.rules.crews import Colour, Mounting
from game.rules.limits import broken_limits
from game.rules.melee import struggle_roll
from game.rules.mustering import character_of, chassis_of, mustered
from tests.crews.shop import SHAVE, SHOP, car, crew, member


def test_superficial_shave_is_as_the_source_has_him():
    shave = character_of(legal_crew(SHAVE, SHOP).characters[0], SHOP)
    profile = shave.sheet.profile
    assert (shave.name, profile.action, profile.wits, profile.ego, shave.hits) == (
        "Superficial Shave",
        8,
        10,
        6,
        12,
    )
    assert (ability(shave, "fixer").reason, ability(shave, "fixer").value) == ("Streetdeal", 2)
    assert {(each.name, bonus, each.attribute) for each, bonus in shave.sheet.specialisms} == {
        ("Handgun", 2, "action"),
        ("System Knowledge; Financials", 2, "wits"),
        ("Digital/Wi-Fi Recording", 1, "wits"),
        ("Audio Enhancement/Recording", 1, "wits"),
        ("Boosted Arms", 1, "action"),
    }
    assert shave.gun.weapon.damage == "2d6+3"
    rolls = [("action", "handgun"), ("action", "strength"), ("wits", "spotting"), ("wits", None)]
    assert [attribute_roll(shave, *each, SHOP.figures).bonus for each in rolls] == [2, 1, 0, 0]


def test_colour_changes_no_roll():
    juggler = character_of(member(colour=(Colour("Juggling", 2, "action"),)), SHOP)
    assert struggle_roll(juggler, SHOP.figures).bonus == 0


@pytest.mark.parametrize(
    ("reactions", "dollars"), [*enumerate([0, 30_000, 50_000, 70_000, 90_000, 110_000, 130_000])]
)
def test_augmented_reactions_have_the_source_s_prices(reactions, dollars):
    one = member(action=6, ego=10, augmented_reactions=reactions)
    assert cost_of(one, SHOP) == 10_000 + dollars
    assert character_of(one, SHOP).sheet.profile.extra_actions == reactions
    assert broken_limits(crew(one), SHOP) == []


def test_a_character_costs_all_that_it_has():
    kit = {"guns": ("streetmaster",), "armour": ("kevlar_vest",), "grenades": ("frag", "frag")}
    assert (
        cost_of(member(hits=13, role="corporate", **kit), SHOP)
        == 10_000 + 3000 + 5 * 500 + 40_000 + 250 + 90 + 60
    )
    assert cost_of(member(hits=3, role="med_tech", medical_kit=2), SHOP) == 10_000 + 3000 + 1400


def test_speed_and_armour_follow_the_kit():
    one = character_of(
        member(specialisms={"running": 2}, armour=("kevlar_vest", "flak_vest", "steel_helmet")), SHOP
    )
    assert speed_on_foot(one, SHOP.figures) == 24 - 2
    assert [stopping_power(one, place) for place in ("head", "torso", "left_leg")] == [14, 20 + 3, 0]


def test_a_vehicle_is_its_chassis_and_what_is_fitted():
    weapons = {"roof": Mounting("machine_gun", "rear", "tick"), "hood": Mounting("autocannon")}
    ride = car(
        seats=("Vega", "Tick"), weapons=weapons, passives=("oil",), upgrades=("charger",), armour={"front": 2}
    )
    assert broken_limits(crew(member(), member("Tick"), ride), SHOP) == []
    assert cost_of(ride, SHOP) == 35_000 + 9000 + 5000 + 3000 + 5000 + 2 * 2000
    assert load_of(ride, SHOP) == 250 + 175 + 75 + 2 * 35
    built = chassis_of(ride, SHOP)
    assert (built.top_mph, built.acceleration, built.braking, built.handling) == (100 + 16, 20 + 4, 30, 4)
    assert (built.facings["front"], built.facings["side"], built.passives) == (25, 10, {"oil": 12})
    assert [(each.weapon, each.points, each.seat) for each in built.all_mounts] == [
        ("autocannon", "front", 0),
        ("machine_gun", "rear", 1),
    ]


@pytest.mark.parametrize(
    ("guns", "mph"),
    [
        ([], 120),
        (["rag_40mm"], 115),
        (["autocannon"], 110),
        (["autocannon", "machine_gun"], 105),
        (["autocannon"] * 2, 100),
    ],
)
def test_a_light_vehicle_is_faster_by_quarters_of_its_payload(guns, mph):
    ride = car(weapons={point: Mounting(gun) for point, gun in zip(("hood", "roof"), guns, strict=False)})
    assert chassis_of(ride, SHOP).top_mph == mph


def test_upgrades_add_handling_and_saves():
    built = chassis_of(
        car(upgrades=("active_suspension", "computer_brakes", "reinforced_tyres", "passenger_cage")), SHOP
    )
    assert (built.handling, built.braking, built.guarded) == (4 + 2, 30 + 6, ("wheels", "crew"))


def test_like_weapons_are_linked_only_with_one_way_and_one_gunner():
    ways = {
        "hood": "laser",
        "roof": "laser rear",
        "left_wing": "laser",
        "right_wing": "laser front Tick",
        "left_side": "light_laser",
    }
    ride = car(chassis="interceptor", seats=("Vega", "Tick"), weapons=armed(**ways).weapons)
    shop = mustered(SHOP, crew(member(), member("Tick"), ride), "red")
    guns = [
        (shop.firearms[each.weapon].name, shop.firearms[each.weapon].linked)
        for each in shop.vehicles["red/mule"].mounts
    ]
    assert guns == [("Laser x2", 2), ("Laser", 1), ("Laser", 1), ("Light laser", 1)]


def armed(**weapons):
    return car(weapons={point: Mounting(*how.split()) for point, how in weapons.items()})


@pytest.mark.parametrize(
    ("broken", "field", "words"),
    [
        (crew(), "characters", "nobody"),
        (crew(member(), budget=12_999), "budget", "spend $1 less"),
        (crew(member(wits=10)), "action", "one each"),
        (crew(member(hits=19)), "hits", "2 to 18"),
        (crew(member(hits=1)), "hits", "2 to 18"),
        (crew(member(role="netrunner")), "role", "scenario's own"),
        (crew(member(role=None)), "role", "solo, rocker"),
        (crew(member(), member("VEGA")), "name", "rename"),
        (
            crew(member(specialisms={"smg": 2, "grit": 2, "rifle": 2}, colour=(Colour("Jazz", 1, "ego"),))),
            "specialisms",
            "10 points of 9",
        ),
        (crew(member(specialisms={"brawn": 2, "boosted_arms": 1})), "specialisms", "same rolls"),
        (crew(member(colour=(Colour("Jazz", 1, "ego"),) * 2)), "colour", "twice"),
        (crew(member(guns=("autocannon",))), "guns", "hard point"),
        (crew(member(cyberware=("targeting_scope",) * 2)), "cyberware", "twice"),
        (crew(member(armour=("skinweave",))), "armour", "implant"),
        (crew(member(melee_weapon="rippers")), "melee_weapon", "implant"),
        (
            crew(member(armour=("kevlar_vest", "flak_vest", "light_jacket"), cyberware=("skinweave",))),
            "armour",
            "cover the torso;",
        ),
        (crew(member(augmented_reactions=7)), "augmented_reactions", "at most 6"),
        (crew(member(medical_kit=1)), "medical_kit", "Med Tech"),
        (crew(member(), car(seats=())), "seats", "no driver"),
        (crew(member(), car(seats=("Vegas",))), "seats", "did you mean 'Vega'"),
        (crew(member(), car(), car("Other")), "seats", "a seat in Mule"),
        (crew(member(), member("B"), car(chassis="streak", seats=("Vega", "B"))), "seats", "room for 1"),
        (crew(member(), armed(hod="laser")), "weapons.hod", "did you mean 'hood'"),
        (crew(member(), armed(hood="ronin")), "weapons.hood", "hand weapon"),
        (crew(member(), armed(left_wing="chain_gun")), "weapons.left_wing", "medium at most"),
        (crew(member(), armed(hood="laser rear")), "weapons.hood", "cannot point"),
        (crew(member(), armed(roof="laser turret")), "weapons.roof", "add a turret"),
        (crew(member(), armed(hood="laser front Tick")), "weapons.hood", "not aboard"),
        (
            crew(member(), armed(hood="chain_gun", roof="chain_gun", left_wing="light_grenades")),
            "chassis",
            "take off 10,",
        ),
        (crew(member(), car(passives=("oil", "smoke"))), "passives", "room for 1"),
        (crew(member(), car(upgrades=("charger",) * 2)), "upgrades", "twice"),
        (crew(member(), car(chassis="bike", upgrades=("turret",))), "upgrades", "does not fit a bike"),
        (crew(member(), car(armour={"front": 4})), "armour.front", "take 1 off"),
        (crew(member(), car(chassis="bike", armour={"roof": 1})), "armour.roof", "no plates"),
    ],
)
def test_each_broken_limit_is_told_alone_with_its_field_and_a_remedy(broken, field, words):
    (flaw,) = broken_limits(broken, SHOP)
    assert flaw.field.endswith(field)
    assert words in str(flaw)


@pytest.mark.parametrize(
    "legal",
    [
        crew(member(), budget=13_000),
        crew(member(hits=18), member("B", hits=2)),
        crew(
            member(
                specialisms=dict.fromkeys(
                    ["smg", "grit", "rifle", "handgun", "shotgun", "driving", "running", "brawn", "gunnery"],
                    1,
                )
            )
        ),
        crew(member(armour=("kevlar_vest", "flak_vest", "light_jacket"))),
        crew(member(), armed(hood="chain_gun", roof="chain_gun", left_wing="rag_40mm")),
        crew(member(), car(armour={"front": 3})),
        crew(member(), car(weapons={"roof": Mounting("laser", "turret")}, upgrades=("turret",))),
    ],
)
def test_a_limit_may_be_reached(legal):
    assert broken_limits(legal, SHOP) == []
