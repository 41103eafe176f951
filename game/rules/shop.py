"""The catalogue, with the prices and the fittings that only the builder of a crew needs."""

from typing import Annotated

from msgspec import Meta

from game.rules.catalogue import Catalogue, Dollars, Facing, Passive, Role, VehicleKind
from game.rules.figures import Count, Entry, Part, Positive

DEFAULT_RULES = "standard"

UpgradeKey = Annotated[str, Meta(extra={"table": "upgrades"})]
PlatingKey = Annotated[str, Meta(extra={"table": "plating"})]


class Prices(Entry, frozen=True):
    """What a character costs. The catalogue's crews.toml explains the figures that it sets."""

    character: Dollars = 10_000
    free_hits: Count = 8
    hit: Dollars = 0
    action_die: tuple[Dollars, Dollars, Dollars] = (0, 0, 0)
    roles: dict[Role, Dollars] = {}
    medical_kit: Dollars = 0
    level: Dollars = 1500  # each level of a role's ability past the first
    learned: Dollars = 1500  # each specialism past a recruit's


class Garage(Entry, frozen=True):
    most_sp: Count = 30
    light_mph: Count = 5
    light_acceleration: Count = 2


class Fitting(Entry, frozen=True):
    cost: Dollars = 0
    weight: Count = 0


class Dispenser(Fitting, frozen=True):
    loads: Positive = 1


class PassiveKit(Entry, frozen=True):
    name: str
    fits: dict[VehicleKind, Dispenser]


class Plating(Entry, frozen=True):
    """Each fitting is one plate: a point of Dark Future's armour, on one facing."""

    name: str
    fits: dict[VehicleKind, dict[Facing, Fitting]]


class Upgrade(Entry, frozen=True):
    name: str
    fits: dict[VehicleKind, Fitting]
    top_mph: Count = 0
    acceleration: Count = 0
    braking: Count = 0
    handling: Count = 0
    turret: bool = False  # one hard point that allows it may point all round
    guards: Part | None = None


class Shop(Catalogue, frozen=True):
    """The catalogue with what only a crew's builder needs. `only` drops that, so no record holds it."""

    prices: Prices = Prices()
    garage: Garage = Garage()
    passives: dict[Passive, PassiveKit] = {}
    plating: dict[str, Plating] = {}
    upgrades: dict[str, Upgrade] = {}
    # No file gives the rest.
    rules: str = DEFAULT_RULES  # the name of the rule set
    first_release: "Shop | None" = None  # as release 1.0 had it, for the crews that were bought then
