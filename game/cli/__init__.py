"""The `blacktop` command. Maps and the window are imported late, so that a replay loads neither."""

import json
import sys
from typing import Any

import click

from game.cli.crew import crew_group
from game.cli.errors import BAD_INPUT, FAILED, complain
from game.cli.list import list_scenarios
from game.cli.map import map_group
from game.cli.odds import odds
from game.cli.play import play
from game.cli.replay import replay
from game.cli.season import season_group
from game.cli.sim import sim
from game.cli.terminal import OutputError, clean_output, write_utf8_to_pipes
from game.collector import collect_rarely
from game.errors import BlacktopError


class _Blacktop(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        with clean_output():
            try:
                return super().main(*args, **kwargs)
            except OutputError as error:
                if error.reader_has_gone:  # which is no news
                    sys.exit(FAILED)
                complain(error)
                sys.exit(BAD_INPUT)

    def invoke(self, ctx: click.Context) -> Any:
        as_json = "--json" in ctx.args
        try:
            return super().invoke(ctx)
        except BlacktopError as error:
            complain(error)
            if as_json:
                click.echo(json.dumps({"ok": False, "error": str(error)}))
            ctx.exit(BAD_INPUT)


@click.group(
    "blacktop",
    cls=_Blacktop,
    commands=[play, list_scenarios, sim, replay, odds, map_group, crew_group, season_group],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="blacktop")
@click.pass_context
def blacktop(ctx: click.Context) -> None:
    """A tabletop miniatures game on one screen. With no command, opens the menu.

    Exit codes: 0 fine; 1 a check failed or a replay diverged; 2 bad input.
    """
    if ctx.invoked_subcommand is None:
        from game.ui.app import App

        App().run()


def main() -> None:
    write_utf8_to_pipes()
    collect_rarely()
    blacktop(prog_name="blacktop")
