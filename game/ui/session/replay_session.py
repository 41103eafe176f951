"""A game that is being watched again, and how far it has got."""

from pathlib import Path

from game.content.own_maps import find_art
from game.content.tiled import TiledMap
from game.engine.match import Match
from game.ui.kit.side_styles import SideStyles
from game.ui.session.game_session import GameSession, Players
from game.ui.session.history import History, Snapshot


class ReplaySession:
    def __init__(self, match: Match, art: TiledMap | None, players: Players | None) -> None:
        self.match, self.art, self.players = match, art, players or {}
        self.styles = SideStyles(match.scenario.sides, players)
        self.history = History(match, self.styles)
        self.place, self.last = 0, len(match.live_steps) - 1

    @classmethod
    def of(cls, match: Match, path: Path, players: Players | None) -> "ReplaySession":
        return cls(match, find_art(match.scenario, path.parent), players)

    @property
    def snapshot(self) -> Snapshot:
        return self.history.snapshots[self.place]

    def go_to(self, place: int) -> None:
        self.place = max(0, min(self.last, place))

    def play_on(self) -> GameSession:
        """A game that goes on from this place, in a new record."""
        return GameSession.new(
            self.match.branch_at(self.match.live_steps[: self.place + 1]), self.art, self.players
        )
