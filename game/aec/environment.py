"""The environment: one match, in which each side is an agent that picks among its seat's options."""

import io
import os
from collections import Counter
from functools import cached_property
from operator import index
from pathlib import Path
from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from PIL import Image

from game.aec import features as f
from game.bots import Seat
from game.content.own_maps import find_art
from game.content.tiled import TiledMap
from game.engine.commands import Command, Concede
from game.engine.match import MAX_SEED, Match
from game.engine.queries import Scenario, set_up
from game.errors import BlacktopError, IllegalCommandError
from game.records import Recorder

_FREE_ANSWERS = 8  # to one question; after them, only what moves the game on is offered
_SPARE_ROWS = 8  # for units that are called in
_FRAME = (960, 540)


class BlacktopEnv(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "blacktop_v0",
        "render_modes": ["rgb_array"],
        "render_fps": 4,
        "is_parallelizable": False,
    }

    def __init__(
        self, scenario: Scenario, render_mode: str | None, max_options: int, max_units: int | None
    ) -> None:
        super().__init__()
        if render_mode not in (None, "rgb_array"):
            raise BlacktopError(f"render_mode is 'rgb_array' or None, not {render_mode!r}")
        if max_options < len(Command.__subclasses__()):
            raise BlacktopError(f"max_options must be {len(Command.__subclasses__())} or more")
        table = set_up(scenario)
        pieces = len(table.characters) + len(table.vehicles)
        if max_units is not None and max_units < pieces:
            raise BlacktopError(f"max_units must be {pieces} or more for {scenario.name}")
        self.scenario, self.render_mode = scenario, render_mode
        self.max_options, self.max_units = max_options, max_units or pieces + _SPARE_ROWS
        self.possible_agents = list(scenario.sides)
        self.action_spaces = {side: spaces.Discrete(max_options) for side in scenario.sides}
        self.observation_spaces = {side: self._new_observation_space() for side in scenario.sides}
        self._seeds = Random()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`seed` is the game's, and fixes those of the later games that are given none."""
        if seed is None:
            seed = self._seeds.randint(0, MAX_SEED)
        else:
            self._seeds.seed(index(seed))
        self._match = Match.start(self.scenario, index(seed) % (MAX_SEED + 1))
        self._asked: Counter[object] = Counter()
        self.unit_ids: list[str] = []
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {side: {} for side in self.agents}
        self._catch_up()

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= index(action) < len(self.options):
            raise IllegalCommandError(f"action {action} is masked; give 0 to {len(self.options) - 1}")
        self._match.play(self.options[action])
        self._catch_up()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.seat(agent)
        options = self.options if seat.pending and seat.pending.side == agent else []
        pointers = {key: (row + 1) / self.max_units for row, key in enumerate(self.unit_ids)}
        rows = {
            "game": [f.game_row(seat)],
            "units": [f.unit_row(seat, key) for key in self.unit_ids],
            "objectives": f.objective_rows(seat, pointers),
            "options": [f.option_row(seat, each, pointers) for each in options],
        }
        return {
            "observation": {name: f.table(rows[name], *shape) for name, shape in self._tables.items()},
            "action_mask": (np.arange(self.max_options) < len(options)).astype(np.int8),
        }

    def seat(self, agent: str) -> Seat:
        """The seat that a bot would be given."""
        return Seat(self._match, agent)

    def save_record(self, folder: str | os.PathLike[str], name: str | None = None) -> Path:
        """Writes the episode so far as a record, and returns its path. It replaces no file."""
        return Recorder(self._match, Path(folder), name or f"{self.scenario.name}-{self._match.seed}").save()

    def render(self) -> NDArray[np.uint8] | None:
        if self.render_mode is None:
            return None
        from game.ui.export.replay_images import photograph  # training needs no pygame
        from game.ui.session.replay_session import ReplaySession

        picture = photograph(ReplaySession(self._match, self._art, None), _FRAME)
        return np.array(Image.open(io.BytesIO(picture)).convert("RGB"))

    def close(self) -> None:
        """There is no window or file to let go of."""

    @cached_property
    def _art(self) -> TiledMap | None:
        return find_art(self.scenario, Path.cwd())

    @property
    def _tables(self) -> dict[str, tuple[tuple[str, ...], int]]:
        """The columns and the number of rows of each table of an observation."""
        return {
            "game": (f.GAME_COLUMNS, 1),
            "units": (f.UNIT_COLUMNS, self.max_units),
            "objectives": (f.OBJECTIVE_COLUMNS, max(1, len(self.scenario.objectives))),
            "options": (f.OPTION_COLUMNS, self.max_options),
        }

    def _new_observation_space(self) -> spaces.Dict:
        tables: dict[str, spaces.Space[Any]] = {
            name: spaces.Box(-1, 1, (rows, len(columns)), np.float32)
            for name, (columns, rows) in self._tables.items()
        }
        mask = spaces.Box(0, 1, (self.max_options,), np.int8)
        return spaces.Dict({"observation": spaces.Dict(tables), "action_mask": mask})

    def _catch_up(self) -> None:
        """Brings the rows, the options and the rewards up to the match's next decision, or its end."""
        match = self._match
        known = dict.fromkeys((*self.unit_ids, *match.state.characters, *match.state.vehicles))
        self.unit_ids = list(known)[: self.max_units]
        self.options: list[Command] = []
        if match.pending:
            self.agent_selection = match.pending.side
            self.options = _at_most(self.max_options, self._offered(Seat(match)))
            return
        self.terminations = dict.fromkeys(self.agents, True)
        if match.ended and match.ended.winner:
            self.rewards = {side: 1.0 if side == match.ended.winner else -1.0 for side in self.agents}
            self._accumulate_rewards()

    def _offered(self, seat: Seat) -> list[Command]:
        # An agent that explores would concede within a few decisions, and so learn nothing.
        options = [each for each in seat.options() if not isinstance(each, Concede)]
        self._asked[seat.question] += 1
        if self._asked[seat.question] <= _FREE_ANSWERS:
            return options
        return [each for each in options if seat.after(each, 0).question != seat.question] or options


def _at_most(most: int, options: list[Command]) -> list[Command]:
    """So many of the options, in their order. Those left out are the last of the commonest kinds."""
    seen: Counter[type] = Counter()
    ranks = []
    for place, each in enumerate(options):
        seen[type(each)] += 1
        ranks.append((seen[type(each)], place))
    return [options[place] for place in sorted(place for _, place in sorted(ranks)[:most])]
