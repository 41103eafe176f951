"""Exit codes and complaints."""

import re

import click

FAILED = 1
BAD_INPUT = 2

_CONTROLS = "\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029"
_DIRECTIONS = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
_NO_CHARACTERS = "\ud800-\udfff\ufffe\uffff"
_UNPRINTABLE = re.compile(f"[{_CONTROLS}{_DIRECTIONS}{_NO_CHARACTERS}]")


def complain(problem: object) -> None:
    # Cleaned already here, since click would drop a colour code unseen, and it may be the very fault.
    click.echo(printable(f"blacktop: {problem}"), err=True)


def printable(text: str) -> str:
    """The text with `?` for each character that could steer a terminal or spoil an XML report."""
    return _UNPRINTABLE.sub("?", text)
