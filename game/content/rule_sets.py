"""The rule sets. Each is only data: a catalogue with its figures, and the maps and crews that go with it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game.content.folders import ASSETS, FIRST_GAME, MAPS
from game.errors import BlacktopError, suggest
from game.rules.shop import DEFAULT_RULES
from game.text import plain

__all__ = ["DEFAULT_RULES", "FIRST_RELEASE", "RULE_SETS", "RuleSet", "rule_set"]


@dataclass(frozen=True)
class RuleSet:
    name: str
    summary: str
    catalogue: Path
    maps: Path
    crews: Path
    first_game: Path
    additions: Path | None = None  # a catalogue that lends the entries that this one lacks
    changes: Path | None = None  # a folder of files that are read over all of that
    layers_give_class: bool = True  # to their objects that have none; and they hand down its defaults


_RELEASED = ASSETS / "rules" / "1.0"

FIRST_RELEASE = RuleSet(
    "1.0",
    "The first release, with its prices, crews and scenarios.",
    catalogue=_RELEASED / "assets" / "catalogue",
    maps=_RELEASED / "maps",
    crews=_RELEASED / "assets" / "crews",
    first_game=_RELEASED / "assets" / "first-game.tmx",
    layers_give_class=False,
)
_STANDARD = RuleSet(
    DEFAULT_RULES,
    "The rules as tuned for the best game.",
    catalogue=ASSETS / "catalogue",
    maps=MAPS,
    crews=ASSETS / "crews",
    first_game=FIRST_GAME,
)
# It starts from the first release, so that no house rule of the standard set can reach it.
_BOOK = RuleSet(
    "book",
    "The source texts to the letter, even where that plays worse.",
    catalogue=FIRST_RELEASE.catalogue,
    maps=_STANDARD.maps,
    crews=_STANDARD.crews,
    first_game=_STANDARD.first_game,
    additions=_STANDARD.catalogue,
    changes=ASSETS / "rules" / "book",
)

RULE_SETS = {each.name: each for each in (_STANDARD, _BOOK, FIRST_RELEASE)}


def rule_set(name: str | float | None = None) -> RuleSet:
    """The rule set of this name, in any letter case. With no name, the default."""
    if name is None:
        return RULE_SETS[DEFAULT_RULES]
    key = plain(str(name)).casefold()
    with suppress(ValueError):  # Tiled saves the number 1.0 as "1"
        key = str(float(key))
    if key not in RULE_SETS:
        raise BlacktopError(f"unknown rule set '{str(name)[:60]}'; {suggest(key, RULE_SETS)}")
    return RULE_SETS[key]
