"""Rolls and chances as the player reads them."""

from fractions import Fraction

from game.rules.odds import Odds
from game.rules.rolls import Roll
from game.ui.kit import theme
from game.ui.kit.theme import Colour

OUTCOMES = "hit / hurt / down / dead"


def percent(chance: Fraction) -> str:
    """A chance as a percentage, never rounded to a certainty that it is not."""
    text = f"{float(chance):.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(text, text) if 0 < chance < 1 else text


def odds_colour(chance: Fraction) -> Colour:
    if chance >= Fraction(1, 2):
        return theme.GOOD
    return theme.GOLD if chance else theme.QUIET


def roll_rows(roll: Roll, whose: str) -> list[tuple[str, str]]:
    return [
        (whose, f"d{roll.die}"),
        *((f"\N{MIDDLE DOT} {each.reason}", f"{each.value:+d}") for each in roll.modifiers),
    ]


def outcomes(odds: Odds) -> str:
    return " / ".join(map(percent, (odds.hit, odds.wound, odds.down, odds.kill)))
