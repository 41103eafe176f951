"""`blacktop list`"""

import json

import click

from game.cli.options import rules_option


@click.command("list")
@rules_option
@click.option("--json", "as_json", is_flag=True, help="Print [{name, path, sides, sequence, title}].")
def list_scenarios(rules: str | None, as_json: bool) -> None:
    """List the shipped scenarios."""
    from game.content import load_scenario
    from game.content.shipped import shipped_maps

    scenarios = {path: load_scenario(path, rules=rules) for path in shipped_maps(rules).values()}
    if as_json:
        rows = [
            {
                "name": it.name,
                "path": str(path),
                "sides": it.sides,
                "sequence": it.sequence,
                "title": it.title,
            }
            for path, it in scenarios.items()
        ]
        click.echo(json.dumps(rows))
        return
    width = 2 + max(len(each.name) for each in scenarios.values())
    for scenario in scenarios.values():
        sides = " against ".join(scenario.sides)
        click.echo(
            f"{scenario.name:<{width}}{scenario.title}: {sides}, {scenario.turn_limit} {scenario.turn_word}s"
        )
