"""Dice that fall the same way on every machine."""

import re
from collections.abc import Mapping
from hashlib import sha256

from game.errors import IllegalCommandError

DAMAGE_PATTERN = r"^([1-9][0-9]?)d([1-9][0-9]?)([+-][0-9]{1,2})?$"


class Dice:
    """The nth roll depends on the seed and n alone, so reloading a game rolls the same."""

    def __init__(self, seed: int, used: int = 0) -> None:
        self.seed = seed
        self.used = used

    def roll(self, sides: int) -> int:
        digest = sha256(f"{self.seed}:{self.used}".encode()).digest()
        self.used += 1
        return int.from_bytes(digest, "big") % sides + 1

    def roll_many(self, count: int, sides: int) -> tuple[int, ...]:
        return tuple(self.roll(sides) for _ in range(count))


class LoadedDice(Dice):
    """A tester's dice: `forced` gives the faces of some rolls, by their number."""

    def __init__(self, seed: int, used: int, forced: Mapping[int, int]) -> None:
        super().__init__(seed, used)
        self.forced = forced

    def roll(self, sides: int) -> int:
        face = self.forced.get(self.used, super().roll(sides))
        if not 1 <= face <= sides:
            raise IllegalCommandError(f"it rolls a d{sides}, which cannot show the forced {face}")
        return face


def parse_damage(text: str) -> tuple[int, int, int]:
    """'2d6+3' as the number of dice, their sides and the bonus."""
    match = re.match(DAMAGE_PATTERN, text)
    if match is None:
        raise ValueError(f"'{text}' is not dice such as 2d6+3")
    return int(match[1]), int(match[2]), int(match[3] or 0)


def roll_damage(text: str, dice: Dice, at_most: bool = False) -> tuple[tuple[int, ...], int]:
    """The faces and the bonus. `at_most` counts every die as its maximum, and rolls none."""
    count, sides, bonus = parse_damage(text)
    return (sides,) * count if at_most else dice.roll_many(count, sides), bonus
