"""A map as a picture, with no window."""

import io
import sys
from collections import Counter
from collections.abc import Collection, Sequence

import pygame
from PIL import Image
from pygame import Rect, Surface

from game.board.geometry import CM, Point
from game.content.road.tables import on_one_road, table_of
from game.content.tiled import TiledMap
from game.engine.queries import Scenario
from game.errors import BlacktopError
from game.rules.catalogue import OWN_SPRITE
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.side_styles import SideStyles
from game.ui.scene.board_overlay import draw_board
from game.ui.scene.camera import Camera
from game.ui.scene.map_art import MapArt
from game.ui.scene.sprites import figure, stock_sprites
from game.ui.scene.trigger_marks import draw_trigger_areas

MOST_PIXELS = 300_000_000
MOST_MAP_PIXELS = 20_000_000_000  # before it is scaled
USUAL_SIDE = 4096  # pixels, for a picture with overlays

_STRIP, _HEAT_SIDE = 1024, 1600
_LARGEST_CM = 200  # pixels, for a figure


def plain_picture(tiled: TiledMap, scale: float = 1) -> Surface:
    """The map as Tiled exports it: clear where nothing is painted, and grown by its layers' offsets."""
    left, top, right, bottom = tiled.margins
    return _painted(
        tiled, Rect(-left, -top, tiled.size[0] + left + right, tiled.size[1] + top + bottom), scale
    )


def plain_road_picture(tiled: TiledMap, seed: int, scale: float | None, rules: str | None) -> Surface:
    """The art alone of a seed's road, no larger than is usual; or of a map that has no pieces."""
    whole, scenario = table_of(tiled, seed, rules)
    return plain_picture(whole, scale or (min(1, USUAL_SIDE / max(whole.size)) if scenario.laid else 1))


def overlaid_picture(
    tiled: TiledMap,
    overlays: Collection[str],
    scale: float | None = None,
    rules: str | None = None,
    seed: int = 1,
) -> Surface:
    """The table alone, with as much of a board as the map gives."""
    tiled, scenario = table_of(tiled, seed, rules)
    scale = scale or min(1, USUAL_SIDE / max(tiled.size))
    figures = [(unit, stock_sprites(scenario.catalogue, unit.profile)) for unit in scenario.units]
    # Tiled's tiles cannot show a designer's own sprites, so a map with any has its units drawn as in play.
    if not any(name.startswith(OWN_SPRITE) for _, sprites in figures for name in sprites):
        figures = []
    art = _painted(tiled, Rect((0, 0), tiled.size), scale, ("unit",) if figures else ())
    canvas = Canvas(Surface(art.size, depth=32), (-1, -1))
    canvas.styles = SideStyles(scenario.sides)
    canvas.surface.fill(tiled.background or theme.VOID)
    canvas.place(art, (0, 0))
    camera = Camera(scenario.board.size, art.get_rect())
    camera.scale = art.width * CM / scenario.board.size[0]
    draw_board(canvas, camera, scenario, overlays)
    if "zones" in overlays:
        draw_trigger_areas(canvas, camera, scenario)
    for unit, sprites in figures:
        picture = figure(
            sprites, canvas.styles.colour(unit.side), min(_LARGEST_CM, camera.scale), unit.heading
        )
        canvas.place(picture, camera.pixel(unit.position), "center")
    for unit in scenario.units if "zones" in overlays else ():
        x, y = camera.pixel(unit.position)
        canvas.badge(unit.name, (x, y + camera.pixels(CM) + 8), canvas.styles.colour(unit.side))
    return canvas.surface


def heat_picture(tiled: TiledMap, scenario: Scenario, falls: Sequence[tuple[str, Point]]) -> Surface:
    """The map, dimmed, with a glow in its side's colour wherever a unit fell."""
    tiled, scenario, points = on_one_road(tiled, scenario, [place for _, place in falls])
    falls = [(side, point) for (side, _), point in zip(falls, points, strict=True)]
    art = _painted(tiled, Rect((0, 0), tiled.size), min(1, _HEAT_SIDE / max(tiled.size)))
    canvas, scale = (
        Canvas(Surface((art.width, art.height + 30), depth=32)),
        art.width / scenario.board.size[0],
    )
    canvas.styles, radius = SideStyles(scenario.sides), max(4, round(3 * CM * scale))
    canvas.place(pygame.transform.grayscale(art), (0, 0))
    canvas.darken(canvas.area, 150)
    for side in dict.fromkeys(side for side, _ in falls):
        spots = [(point[0] * scale, point[1] * scale) for each, point in falls if each == side]
        crowded = max(Counter((x // radius, y // radius) for x, y in spots).values())
        glow = Surface((2 * radius, 2 * radius), depth=32)
        for ring in range(radius, 0, -1):
            part = (1 - ring / radius) * max(0.03, min(0.8, 1.6 / crowded))
            pygame.draw.circle(
                glow, theme.mix((0, 0, 0), canvas.styles.colour(side), part), (radius, radius), ring
            )
        for spot in spots:
            canvas.place(glow, spot, "center", pygame.BLEND_RGB_ADD)
    for side, point in falls:
        canvas.emblem(
            canvas.styles.emblem(side), (point[0] * scale, point[1] * scale), 1.5, canvas.styles.colour(side)
        )
    x = 12
    for side, count in Counter(side for side, _ in falls).items():
        canvas.emblem(canvas.styles.emblem(side), (x, art.height + 15), 5, canvas.styles.colour(side))
        x = (
            canvas.text(
                f"{canvas.styles.name(side)}: {count} fell", (x + 12, art.height + 15), anchor="midleft"
            ).right
            + 24
        )
    return canvas.surface


def _painted(tiled: TiledMap, area: Rect, scale: float, leaving_out: Collection[str] = ()) -> Surface:
    width, height = (max(1, round(side * scale)) for side in area.size)
    if width * height > MOST_PIXELS or max(width, height) >= 2**16:
        raise BlacktopError(
            f"{tiled.path}: the picture would be {width:,} x {height:,} pixels; give a smaller --scale"
        )
    if area.width * area.height > MOST_MAP_PIXELS:
        size = f"{area.width:,} x {area.height:,}"
        raise BlacktopError(
            f"{tiled.path}: the map is {size} pixels; {MOST_MAP_PIXELS:,} in all can be drawn"
        )
    pygame.font.init()
    art, picture = MapArt(tiled, leaving_out), Surface((width, height), pygame.SRCALPHA)
    # In squares, so that a huge map that is scaled down never exists at its full size.
    for y in range(0, area.height, _STRIP):
        for x in range(0, area.width, _STRIP):
            part = Rect(x, y, _STRIP, _STRIP).clip((0, 0), area.size)
            left, top, right, bottom = (round(edge * scale) for edge in (*part.topleft, *part.bottomright))
            if right > left and bottom > top and not art.is_blank(part.move(area.topleft)):
                square = _square(art, part.move(area.topleft))
                picture.blit(pygame.transform.smoothscale(square, (right - left, bottom - top)), (left, top))
    return picture


def _square(art: MapArt, area: Rect) -> Surface:
    """A part of the map. pygame mixes rightly only over what is opaque, so colours are taken over black."""
    clear = Surface(area.size, pygame.SRCALPHA)
    art.paint(clear, area)
    place = clear.get_shifts()[3] // 8
    if sys.byteorder == "big":
        place = 3 - place
    alpha = Image.frombuffer("RGBA", area.size, clear.get_buffer().raw, "raw", "RGBA", 0, 1).getchannel(place)
    if alpha.getextrema() == (255, 255) or not any(alpha.histogram()[1:-1]):
        return clear
    black = Surface(area.size, depth=32)
    art.paint(black, area)
    colours = Image.frombytes("RGB", area.size, pygame.image.tobytes(black, "RGB")).split()
    mixed = Image.merge("RGBa", (*colours, alpha)).convert("RGBA")
    return pygame.image.frombytes(mixed.tobytes(), area.size, "RGBA")


def as_png(picture: Surface) -> bytes:
    file = io.BytesIO()
    pygame.image.save(picture, file, "picture.png")
    return file.getvalue()
