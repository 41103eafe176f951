"""What a round does when it strikes. The dice rolled and the odds shown both read a `Hit`."""

from collections.abc import Sequence
from typing import get_args

from msgspec import Struct

from game.rules.armour import BEHIND_LOW_COVER, stopping_power
from game.rules.catalogue import Facing, Location, Material
from game.rules.dice import parse_damage
from game.rules.rolls import Modifier
from game.rules.units import Unit, Vehicle
from game.rules.vehicles import sp_at


class Hit(Struct, frozen=True):
    target: Unit
    dice: str
    walls: Sequence[Material] = ()
    low_cover: Sequence[Material] = ()
    piercing: bool = False
    point_blank: bool = False  # the dice count as their maximum
    called: Location | None = None
    facing: Facing = "front"  # of a vehicle
    mounted: bool = False
    explosive: bool = False

    @property
    def can_wound(self) -> bool:
        """Whether its dice alone could wound, where the target is least protected."""
        count, sides, bonus = parse_damage(self.dice)
        places: Sequence[Location | None] = [None] if isinstance(self.target, Vehicle) else get_args(Location)
        return any(
            count * sides + bonus + sum(each.value for each in self.stops(place)) > 0 for place in places
        )

    def stops(self, location: Location | None) -> list[Modifier]:
        """The cover, and then the armour, that a round meets on its way to a location or to a vehicle."""
        cover = [*self.walls, *(self.low_cover if location in BEHIND_LOW_COVER else ())]
        if isinstance(self.target, Vehicle):
            sp = sp_at(self.target, self.facing)
        else:
            assert location
            sp = stopping_power(self.target, location)
        armour = Modifier(-(sp // 2), "half SP") if self.piercing else Modifier(-sp, "SP")
        return [*(Modifier(-material.points, material.name) for material in cover), armour]
