"""`blacktop replay`"""

import json
import re
from pathlib import Path

import click

from game.cli.errors import BAD_INPUT, complain
from game.cli.options import parse_size
from game.cli.outputs import check_output, write_output
from game.cli.replay.junit import junit
from game.cli.replay.outcome import Asked, Outcome, files_of, outcome_of
from game.cli.stopping import stoppable
from game.errors import BlacktopError
from game.text import counted

_FILE = click.Path(path_type=Path)


@click.command(short_help="Replay and verify records, and run cases.")
@click.argument("names", metavar="RECORD|CASE|FOLDER...", nargs=-1, required=True, type=_FILE)
@click.option("--verify", is_flag=True, help="Run the commands again and compare; exit 1 if they differ.")
@click.option("--heavy", is_flag=True, help="Verify, and save, reload and compare after every command.")
@click.option(
    "--strict", is_flag=True, help="Fail a file that gets a warning, such as a case that expects nothing."
)
@click.option("--log", is_flag=True, help="Tell the game, with every roll and modifier.")
@click.option("--until", metavar="TURN.PHASE", help="Stop as that phase begins, and print the state as JSON.")
@click.option(
    "--json", "as_json", is_flag=True, help="Print one line a file: {winner, turn, commands, hash}."
)
@click.option(
    "--junit", "junit_file", metavar="FILE", type=_FILE, help="Verify, and write a JUnit XML report."
)
@click.option("--png", metavar="FILE", type=_FILE, help="Draw the table at the end, or at --until.")
@click.option("--gif", metavar="FILE", type=_FILE, help="Film the game, up to --until.")
@click.option("--size", metavar="WxH", help="Of the picture, the film or the window.")
@click.option("--rerecord", is_flag=True, help="Write what today's rules make of it as NAME-new.jsonl.")
@click.option(
    "--as-case", is_flag=True, help="Print a case that plays the game up to --until, or to its end."
)
@click.option("--into", metavar="DIR", type=_FILE, help="A folder for what --rerecord or --as-case writes.")
@click.option("--watch", is_flag=True, help="Open it in a window, with a timeline.")
@click.pass_context
def replay(
    ctx: click.Context,
    names: tuple[Path, ...],
    verify: bool,
    heavy: bool,
    strict: bool,
    log: bool,
    until: str | None,
    as_json: bool,
    junit_file: Path | None,
    png: Path | None,
    gif: Path | None,
    size: str | None,
    rerecord: bool,
    as_case: bool,
    into: Path | None,
    watch: bool,
) -> None:
    """Replay recorded games and run hand-written cases, with no window unless --watch."""
    paths, pixels = files_of(names), parse_size(size)
    if (png or gif or watch) and paths[1:]:
        raise BlacktopError(f"--png, --gif and --watch take one file, not {len(paths)}")
    if into and not (rerecord or as_case):
        raise BlacktopError("--into says where --rerecord writes, or --as-case; give one of them too")
    if as_case and not (into or as_json) and (paths[1:] or log or rerecord):
        raise BlacktopError("--as-case prints one case and nothing else; give --into DIR to write files")
    check_output(png, "PNG")
    check_output(gif, "GIF")
    check_output(junit_file, "XML")
    asked = Asked(
        verify or heavy or bool(junit_file), heavy, log, _parse_until(until), rerecord, into, strict, as_case
    )
    several, outcomes = paths != [names[0]], []
    for path in paths:
        with stoppable():
            outcome = outcome_of(path, asked)
            _tell(outcome, as_json, several)
        if outcome.shown and (png or gif or watch):
            _show(outcome, png, gif, watch, pixels)
        outcome.match = outcome.shown = None  # a folder may hold thousands
        outcomes.append(outcome)
    if junit_file:
        write_output(junit_file, junit(outcomes))
    if several:
        codes = [outcome.code for outcome in outcomes]
        tally = f"{codes.count(0)} fine, {codes.count(1)} failed, {codes.count(2)} unreadable"
        click.echo(f"{counted(len(codes), 'file')}: {tally}", err=True)
    ctx.exit(max(outcome.code for outcome in outcomes))


def _parse_until(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if found := re.fullmatch(r"\s*([1-9][0-9]{0,4})(?:[.,:]([1-6]))?\s*", text):
        return int(found[1]), int(found[2] or 1)
    raise BlacktopError(f"--until: give a turn and a phase from 1 to 6, as in 2.3, not '{text}'")


def _tell(outcome: Outcome, as_json: bool, several: bool) -> None:
    for problem in (*outcome.notes, *filter(None, [outcome.problem])):
        complain(problem)
    fields = outcome.fields | {"ok": not outcome.code}
    if several or outcome.code == BAD_INPUT:
        fields["file"] = str(outcome.path)
    if outcome.notes:
        fields["warnings"] = outcome.notes
    if "case" in fields and not as_json:
        click.echo(outcome.fields["case"].encode(), nl=False)
    elif as_json or ("state" in fields and "case_file" not in fields):
        click.echo(json.dumps(fields, indent=None if as_json or several else 2))
    elif outcome.told:
        click.echo("\n".join(outcome.told))


def _show(
    outcome: Outcome, png: Path | None, gif: Path | None, watch: bool, size: tuple[int, int] | None
) -> None:
    from game.ui.app import App
    from game.ui.export.replay_images import film, photograph
    from game.ui.session.replay_session import ReplaySession

    assert outcome.match
    assert outcome.shown
    if png or gif:
        session = ReplaySession.of(outcome.shown, outcome.path, outcome.players)
        for path, make in ((png, photograph), (gif, film)):
            if path:
                write_output(path, make(session, size))
    if watch:
        session = ReplaySession.of(outcome.match, outcome.path, outcome.players)
        session.go_to(0 if outcome.shown is outcome.match else len(outcome.shown.live_steps) - 1)
        App(size, session).run()
