"""Exit codes and complaints."""

import click

FAILED = 1
BAD_INPUT = 2


def complain(problem: object) -> None:
    click.echo(f"blacktop: {problem}", err=True)
