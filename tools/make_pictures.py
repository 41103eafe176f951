"""Make the README's screenshot and film, by driving the window's own loop with no display."""

import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pygame

from game.board.geometry import Point
from game.bots import BOTS
from game.engine import commands as c
from game.engine.queries import ShotPlan
from game.ui.app import App
from game.ui.export.map_images import as_png
from game.ui.export.replay_images import as_gif
from game.ui.screens.table import Table
from game.ui.session.game_session import GameSession

DOCS = Path(__file__).resolve().parent.parent / "docs"
_FRAME, _FILM = 80, (960, 540)  # milliseconds, and pixels


class _SteadyClock:
    def tick(self, _: int) -> int:
        return _FRAME


def at_the_table(name: str, seed: int, turn: int) -> tuple[App, Table]:
    """The veteran has played both sides up to a turn."""
    session = GameSession.begin(name, seed)
    while session.state.turn < turn:
        session.play(BOTS["veteran"](seed).choose(session.match))
    app = App((1280, 720), session)
    assert isinstance(app.screen, Table)
    return app, app.screen


def point_at(app: App, table: Table, command: c.Command) -> None:
    assert table.decision
    if isinstance(command, c.Drive) and not command.manoeuvre:
        table.decision.mph, table.decision.and_fire = command.mph, command.and_fire
    handles = table.decision.fan() if isinstance(command, c.Drive) else {}
    point: Point | pygame.Vector2 | None = None
    if isinstance(command, c.Drive) and command in handles:
        point = handles[command][0]
    elif isinstance(command, c.Drive | c.Fire) and command.target:
        point = table.state.unit_of(table.state.piece(command.target)).position
    pixel = table.camera.pixel(point) if point else None
    is_seen = pixel is not None and table.camera.view.collidepoint(pixel)
    pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=pixel if is_seen else (-1, -1)))


def run(app: App, frames: Iterator[None]) -> None:
    """A frame is drawn each time that `frames` yields."""
    really_get = pygame.event.get

    def get() -> list[pygame.Event]:
        return really_get() if next(frames, True) is None else [pygame.Event(pygame.QUIT)]

    with patch.object(pygame.time, "Clock", _SteadyClock), patch.object(pygame.event, "get", get):
        app.run()


def screenshot() -> None:
    app, table = at_the_table("alley", 3, 2)

    def frames() -> Iterator[None]:
        while not (
            isinstance(command := BOTS["veteran"](1).choose(table.session.match), c.Fire)
            and table.snapshot.throws
            and isinstance(plan := table.session.match.preview(command), ShotPlan)
            and plan.chance > 0.25
        ):
            table.play(command)
        yield from [None] * 30
        point_at(app, table, command)
        yield from [None] * 5
        (DOCS / "screenshot.png").write_bytes(as_png(app.canvas.surface))

    run(app, frames())


def film() -> None:
    app, table = at_the_table("roadblock", 2, 3)
    taken: list[tuple[pygame.Surface, int]] = []

    def wait(count: int, last: int = _FRAME) -> Iterator[None]:
        for number in range(count):
            yield None
            taken.append(
                (
                    pygame.transform.smoothscale(app.canvas.surface, _FILM),
                    last if number == count - 1 else _FRAME,
                )
            )

    def frames() -> Iterator[None]:
        while len(taken) < 110 and table.decision:
            command = BOTS["veteran"](2).choose(table.session.match)
            if isinstance(command, c.Drive | c.Fire):
                yield from [None] * 22  # the camera comes to rest off film, which keeps the file small
                point_at(app, table, command)
                yield None
                yield from wait(1, 1100)
                pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(-1, -1)))
                with patch.object(table.camera, "follow"):
                    table.play(command)
                    yield from wait(10 if table.snapshot.throws else 4, 300)
                table.camera.follow(table.centre, 1400)
            else:
                table.play(command)

    run(app, frames())
    (DOCS / "play.gif").write_bytes(as_gif(taken))


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "BLACKTOP_HOME": home}
        screenshot()
        film()
