"""`blacktop replay`"""

import json
from pathlib import Path

import click

from game.cli.errors import BAD_INPUT, FAILED, complain
from game.engine.match import Match
from game.errors import BlacktopError
from game.records import read_record, verify
from game.records.report import Reporter, verdict


@click.command()
@click.argument("records", metavar="RECORD...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--verify", "verifying", is_flag=True, help="Run the commands again and compare; exit 1 if they differ."
)
@click.option("--log", is_flag=True, help="Tell the game, with every roll and modifier.")
@click.option(
    "--json", "as_json", is_flag=True, help="Print one line a record: {winner, turn, commands, hash}."
)
@click.pass_context
def replay(ctx: click.Context, records: tuple[Path, ...], verifying: bool, log: bool, as_json: bool) -> None:
    """Replay recorded games, with no window."""
    ctx.exit(max(_replay(path, verifying, log, as_json) for path in records))


def _replay(path: Path, verifying: bool, log: bool, as_json: bool) -> int:
    try:
        record = read_record(path)
        if verifying and (divergence := verify(record)):
            complain(f"{path} diverges at {divergence}")
            return FAILED
        match = record.open()
    except BlacktopError as error:
        complain(error)
        return BAD_INPUT
    told = _battle_report(match) if log else []
    state = match.state
    if as_json:
        winner = state.ended.winner if state.ended else None
        result = {"winner": winner, "turn": state.turn, "commands": match.commands, "hash": record.hash}
        click.echo(json.dumps(result | {"ended": bool(state.ended)} | ({"log": told} if log else {})))
    else:
        unfinished = f"Unfinished, in {match.scenario.turn_word} {state.turn}"
        outcome = ". ".join(verdict(state.ended, match.scenario)) if state.ended else unfinished
        checked = "verified" if verifying else "replayed"
        click.echo(
            "\n".join([*told, f"{path}: {outcome}; {match.commands} commands {checked}, hash {record.hash}"])
        )
    return 0


def _battle_report(match: Match) -> list[str]:
    entries = Reporter(match.scenario).tell(event for step in match.steps for event in step.events)
    lines = [f"{match.scenario.title}, seed {match.seed}"]
    for entry in entries:
        dice = f"  [{entry.dice}]".replace("\N{NO-BREAK SPACE}", " ") if entry.dice else ""
        lines.append(entry.text if entry.tone == "heading" else f"  {entry.text}{dice}")
    return lines
