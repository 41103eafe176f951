"""A season's game on the table."""

from collections.abc import Callable

from game.content.tiled import TiledMap
from game.engine.queries import Scenario
from game.season.games import OpenGame, players_of
from game.season.tactics import bots_for
from game.ui.screens.deploying import DeployScreen
from game.ui.screens.screen import Screen
from game.ui.season.parts import SeasonContext
from game.ui.session.game_session import PLAIN_NOTICE, GameSession


class SeasonSession(GameSession):
    def __init__(self, game: OpenGame, art: TiledMap | None, leave: Callable[[], object]) -> None:
        season = game.folder.season
        super().__init__(game.match, game.recorder, art, players_of(season))
        self.bots, self.sequel = bots_for(season), ("Back to the season", leave)
        if art is None:
            self.notices.append(PLAIN_NOTICE)


class SeasonDeployment(DeployScreen):
    def __init__(
        self,
        context: SeasonContext,
        scenario: Scenario,
        art: TiledMap,
        before: Screen,
        start: Callable[[Scenario], object],
    ) -> None:
        super().__init__(context.shell, scenario, art, players_of(context.season), before)
        self.start = start

    def _done(self) -> None:
        if self.to_come[1:]:
            super()._done()
        else:
            self.start(self.scenario)
