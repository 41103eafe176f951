"""Exit codes and complaints."""

import re

import click

FAILED = 1
BAD_INPUT = 2


def complain(problem: object) -> None:
    click.echo(printable(f"blacktop: {problem}"), err=True)


def printable(text: str) -> str:
    """A name in someone else's file must not steer the terminal, or spoil an XML report."""
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "?", text)
