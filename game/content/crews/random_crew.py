"""A legal crew, made by chance. A seed gives the same one on every machine."""

from collections.abc import Iterable
from random import Random
from typing import Any, TypeVar

from msgspec.structs import replace

from game.content.crews.editing import changed, joined, rolled_hits
from game.errors import BlacktopError
from game.rules.catalogue import DICE, MOST_EXTRA_ACTIONS, SPECIALISM_POINTS, specialism_points
from game.rules.costs import cost_of
from game.rules.crews import MOST_CHARACTERS, MOST_KIT, MOST_VEHICLES, Crew, Member, Mounting, Ride
from game.rules.dice import Dice
from game.rules.limits import PLAYERS_ROLES, broken_limits
from game.rules.shop import Shop
from game.text import dollars

_T = TypeVar("_T")

STREET_NAMES = (
    *("Ash", "Bishop", "Cinder", "Dice", "Echo", "Flint", "Gasket", "Halo", "Ivy", "Jinx", "Kite", "Lux"),
    *("Mercy", "Nickel", "Onyx", "Pilot", "Quill", "Rook", "Sable", "Torque", "Umber", "Vesper", "Zinc"),
)
VEHICLE_NAMES = ("Widow", "Mule", "Comet", "Old Faithful", "Hearse", "Bad Penny", "Wasp", "Last Word")
_FIRST_WORDS = ("Rust", "Neon", "Midnight", "Broken", "Copper", "Desert", "Lucky", "Static", "Iron", "Paper")
_SECOND_WORDS = ("Dogs", "Angels", "Kings", "Moths", "Drifters", "Orphans", "Wolves", "Ravens", "Ghosts")
_TRIES = 12  # that come to nothing, before a stage is given up
_MOST_PICKED = 8  # characters, if the budget would stretch to more


def random_crew(shop: Shop, budget: int, seed: int) -> Crew:
    return _Recruiter(shop, budget, seed).recruit()


class _Recruiter:
    """It tries changes at random, and keeps those that break no limit."""

    def __init__(self, shop: Shop, budget: int, seed: int) -> None:
        self.shop, self.chance, self.dice = shop, Random(seed), Dice(seed)
        self.crew = Crew(
            f"{self.pick(_FIRST_WORDS)} {self.pick(_SECOND_WORDS)}", budget=budget, rules=shop.rules
        )

    def pick(self, among: Iterable[_T]) -> _T:
        return self.chance.choice([*among])

    def recruit(self) -> Crew:
        cheapest = Member(self.pick(STREET_NAMES), *DICE, hits=2, role="fixer")
        cheapest = min(
            (replace(cheapest, role=role) for role in PLAYERS_ROLES), key=lambda one: cost_of(one, self.shop)
        )
        vehicles, misses = self.chance.randrange(3), 0
        while misses < _TRIES and len(self.crew.characters) < min(_MOST_PICKED, MOST_CHARACTERS):
            drives = len(self.crew.vehicles) < min(vehicles, MOST_VEHICLES) and misses < _TRIES // 2
            was_added = self._add_vehicle() if drives else self._keep(joined(self.crew, self._member()))
            if not was_added:
                misses += 1
        if not (self.crew.characters or self._keep(joined(self.crew, cheapest))):
            raise BlacktopError(
                f"a budget must be at least {dollars(cost_of(cheapest, self.shop))}, to pay for one character"
            )
        for _ in range(8 * len(self.crew.everyone)):
            one = self.pick(self.crew.everyone)
            self._change(one, **(self._kit(one) if isinstance(one, Member) else self._fitting(one)))
        return self.crew

    def _keep(self, crew: Crew) -> bool:
        is_legal = not broken_limits(crew, self.shop)
        self.crew = crew if is_legal else self.crew
        return is_legal

    def _change(self, one: Member | Ride, **changes: Any) -> bool:
        return self._keep(changed(self.crew, one, replace(one, **changes)))

    def _member(self, *uses: str) -> Member:
        shop, action = self.shop, self.pick((6, 8, 8, 10, 10))
        wits, ego = self.chance.sample([die for die in DICE if die != action], 2)
        gun = self.pick(key for key, each in shop.firearms.items() if each.kind != "mounted")
        by_use = {each.helps: key for key, each in reversed(shop.specialisms.items())}
        wanted = [*uses, shop.firearms[gun].kind, *self.chance.sample(sorted(by_use), len(by_use))]
        specialisms: dict[str, Any] = {}
        for use in (each for each in dict.fromkeys(wanted) if each in by_use):
            left = SPECIALISM_POINTS - specialism_points(specialisms.values())
            if left:
                specialisms[by_use[use]] = 2 if left >= 3 and (left > 3 or self.pick((0, 1))) else 1
        name = self.pick(each for each in STREET_NAMES if not self.crew.called(each))
        member = Member(name, action, wits, ego, 0, self.pick(PLAYERS_ROLES), specialisms, guns=(gun,))
        return replace(member, hits=sum(rolled_hits(member, self.dice)), armour=(self.pick(shop.armour),))

    def _add_vehicle(self) -> bool:
        for_sale = [key for key, each in self.shop.vehicles.items() if each.cost is not None]
        if not for_sale:
            return False
        crew = joined(self.crew, self._member("driving", "mounted"))
        ride = Ride(self.pick(VEHICLE_NAMES), self.pick(for_sale), (crew.characters[-1].name,))
        if not self._keep(joined(crew, ride)):
            return False
        for _ in range(_TRIES):
            if self._change(self.crew.vehicles[-1], **self._weapon(self.crew.vehicles[-1])):
                break
        return True

    def _kit(self, member: Member) -> dict[str, Any]:
        shop = self.shop
        return self.pick(
            [
                {"melee_weapon": self.pick(shop.melee_weapons)},
                {"guns": (*member.guns[:1], self.pick(shop.firearms))},
                {"grenades": (*member.grenades[:2], self.pick(shop.grenades))},
                {"armour": (*member.armour[:2], self.pick(shop.armour))},
                {"cyberware": (*member.cyberware[:2], self.pick(shop.cyberware))},
                {"augmented_reactions": self.chance.randint(1, MOST_EXTRA_ACTIONS)},
                {"medical_kit": self.chance.randint(1, MOST_KIT)},
            ]
        )

    def _weapon(self, ride: Ride) -> dict[str, Any]:
        points = self.shop.vehicles[ride.chassis].hard_points
        if not points:
            return {}
        name = self.pick(points)
        gun = self.pick(key for key, each in self.shop.firearms.items() if each.kind == "mounted")
        way = self.pick([None, None, *points[name].points[1:]]) if ride.weapons else None
        gunner = self.pick([None, *ride.seats[1:]])
        turrets = [key for key, each in self.shop.upgrades.items() if each.turret and way == "turret"][:1]
        return {
            "weapons": ride.weapons | {name: Mounting(gun, way, gunner)},
            "upgrades": (*ride.upgrades, *turrets),
        }

    def _fitting(self, ride: Ride) -> dict[str, Any]:
        shop, plating = self.shop, self.pick(self.shop.plating)
        facing = self.pick(shop.plating[plating].fits.get(shop.vehicles[ride.chassis].kind) or ["front"])
        return self.pick(
            [
                self._weapon(ride),
                {"passives": (*ride.passives, self.pick(shop.passives))},
                {"upgrades": (*ride.upgrades[:3], self.pick(shop.upgrades))},
                {"plating": plating, "armour": ride.armour | {facing: self.chance.randint(1, 2)}},
                {"seats": (*ride.seats, self.pick(self.crew.characters).name)},
            ]
        )
