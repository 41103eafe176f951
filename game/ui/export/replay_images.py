"""A replay as a picture or a film, with no window."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain

import pygame
from PIL import Image

from game.ui.export.map_images import as_png
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.side_styles import PAINTS
from game.ui.scene.beats import rough_length
from game.ui.screens.replay import ReplayScreen
from game.ui.screens.screen import LEAST_AREA, Shell
from game.ui.session.replay_session import ReplaySession
from game.ui.shell.settings import Settings, zoom_for

_PICTURE, _FILM = (1280, 720), (960, 540)
_MOST_PIXELS = 300_000_000  # in a whole film; past that it leaves frames out
_FRAME, _TICKS = 80, 4  # milliseconds, and the ticks that they are played in


def photograph(replay: ReplaySession, size: tuple[int, int] | None) -> bytes:
    """A PNG of the game's last position."""
    replay.go_to(replay.last)
    offscreen = Offscreen(replay, size or _PICTURE)
    state = replay.snapshot.view
    on_foot = [each for each in state.characters.values() if not each.aboard]
    offscreen.screen.camera.take_in([each.position for each in (*state.units, *on_foot)])
    return as_png(offscreen.render())


def film(replay: ReplaySession, size: tuple[int, int] | None) -> bytes:
    replay.go_to(0)
    return as_gif(_frames(replay, size or _FILM))


def as_gif(frames: Iterable[tuple[pygame.Surface, int]]) -> bytes:
    """A GIF of frames, each with its milliseconds. They share a palette, which keeps it small."""
    times: list[int] = []
    pictures = (
        Image.frombytes("RGB", each.size, pygame.image.tobytes(each, "RGB"))
        for each in _noting(frames, times)
    )
    first = next(pictures)
    palette = _palette(first)
    reduced = [each.quantize(palette=palette, dither=Image.Dither.NONE) for each in chain([first], pictures)]
    file = io.BytesIO()
    reduced[0].save(
        file,
        "GIF",
        save_all=True,
        append_images=reduced[1:],
        duration=times if times[1:] else times[0],
        loop=0,
    )
    return file.getvalue()


def _noting(frames: Iterable[tuple[pygame.Surface, int]], times: list[int]) -> Iterator[pygame.Surface]:
    for picture, milliseconds in frames:
        times.append(milliseconds)
        yield picture


def _palette(picture: Image.Image) -> Image.Image:
    """The first frame's colours, and the bright ones that come only later."""
    bright = [*PAINTS.values(), theme.GOLD, theme.GOOD, theme.BAD, theme.TEXT, (240, 110, 30), (90, 14, 18)]
    shades = [
        part
        for colour in bright
        for dark in (0, 0.25, 0.5, 0.7)
        for part in theme.mix(colour, theme.VOID, dark)
    ]
    usual = picture.quantize(256 - len(shades) // 3, Image.Quantize.FASTOCTREE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette([*shades, *usual][:768])
    return palette


def _frames(replay: ReplaySession, size: tuple[int, int]) -> Iterator[tuple[pygame.Surface, int]]:
    """The game as the window stages it. A long one gets fewer frames a second, and is played faster."""
    most = max(2, _MOST_PIXELS // (size[0] * size[1]))
    beats = [beat.events for snapshot in replay.history.snapshots for beat in snapshot.beats]
    step = max(_FRAME, sum(map(rough_length, beats)) // most)
    offscreen = Offscreen(replay, size)
    screen, filmed = offscreen.screen, 0
    yield offscreen.render(), 900
    screen.playing = replay.last > 0
    while screen.playing or screen.is_staging or screen.scene.effects.motion.busy:
        offscreen.wait(step)
        if (filmed := filmed + 1) < 2 * most:
            yield offscreen.render(), min(step, 3 * _FRAME)
    screen.tick(10_000)
    yield offscreen.render(), 3000


class Offscreen(Shell):
    """A replay that is drawn with no window."""

    def __init__(self, replay: ReplaySession, size: tuple[int, int]) -> None:
        super().__init__(Settings())
        pygame.font.init()
        self.surface, self.zoom = pygame.Surface(size, depth=32), zoom_for(size, None, LEAST_AREA.size)
        self.area = Canvas(self.surface, zoom=self.zoom).area
        self.screen = ReplayScreen(self, replay)
        self.screen.playing = self.screen.has_buttons = False
        self.screen.is_steady = True  # a GIF stores only what changes, so a moving camera makes it huge

    def wait(self, milliseconds: int) -> None:
        for _ in range(_TICKS):
            self.screen.tick(milliseconds // _TICKS)

    def render(self) -> pygame.Surface:
        canvas = Canvas(self.surface, zoom=self.zoom)
        canvas.styles = self.screen.styles
        self.screen.draw(canvas)
        return self.surface
