"""Blacktop as a PettingZoo environment. It needs the extra `rl`, and nothing else imports it."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

try:
    from pettingzoo.utils import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"game.aec needs {error.name}; install Blacktop with its extra: pip install 'blacktop[rl]'",
        name=error.name,
    ) from error

from game.aec.environment import BlacktopEnv
from game.aec.features import GAME_COLUMNS, OBJECTIVE_COLUMNS, OPTION_COLUMNS, UNIT_COLUMNS
from game.content import load_scenario
from game.engine.queries import Scenario, TurnSequence

__all__ = ["GAME_COLUMNS", "OBJECTIVE_COLUMNS", "OPTION_COLUMNS", "UNIT_COLUMNS", "env"]


def env(
    scenario: str | os.PathLike[str] | Scenario,
    sequence: TurnSequence | None = None,
    crews: Mapping[str, str | os.PathLike[str]] | None = None,
    catalogues: Iterable[str | os.PathLike[str]] = (),
    rules: str | None = None,
    *,
    render_mode: str | None = None,
    max_options: int = 256,
    max_units: int | None = None,
) -> Any:
    """An AEC environment, whose agents are the sides. The first arguments are those of `load_scenario`."""
    if not isinstance(scenario, Scenario):
        scenario = load_scenario(scenario, sequence, crews, catalogues, rules)
    return OrderEnforcingWrapper(BlacktopEnv(scenario, render_mode, max_options, max_units))
