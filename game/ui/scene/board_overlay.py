"""The board as the rules see it, laid over the map's art."""

from collections.abc import Collection
from itertools import groupby

import pygame
from pygame import Rect

from game.board.terrain import DEBRIS, ROAD, SAND, Obstacle
from game.engine.queries import Scenario
from game.ui.kit import theme
from game.ui.kit.brush import Brush, fill_shape
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import Colour
from game.ui.scene.camera import Camera
from game.ui.scene.miniatures import outline

OVERLAYS = ("ground", "cover", "zones")

_GROUNDS: dict[str, tuple[str, Colour]] = {
    ROAD: ("road", (70, 150, 255)),
    SAND: ("sand", (255, 230, 90)),
    DEBRIS: ("debris", (230, 90, 230)),
}
_COVERS: dict[str, Colour] = {
    "low cover": (255, 170, 50),
    "full cover": (255, 70, 70),
    "building": (170, 110, 255),
}
_WAYS: Colour = (90, 240, 200)
_LABELLED_FROM = 9  # pixels a centimetre


def draw_board(canvas: Canvas, camera: Camera, scenario: Scenario, overlays: Collection[str]) -> None:
    sheet, board = pygame.Surface(canvas.surface.size, pygame.SRCALPHA), scenario.board
    seen = (*camera.point(camera.view.topleft), *camera.point(camera.view.bottomright))
    obstacles = sorted(board.obstacles_in(seen), key=lambda each: each.on_roof) if "cover" in overlays else []
    key: dict[str, Colour] = {}
    if "ground" in overlays:
        _ground(Brush(sheet, canvas.zoom), camera, scenario, seen)
        key |= dict(_GROUNDS.values())
    for each in obstacles:
        points = [camera.pixel(point) * canvas.zoom for point in each.shape.points]
        fill_shape(
            sheet, points, camera.pixels(each.shape.radius) * canvas.zoom, (*_COVERS[_kind(each)], 110)
        )
    canvas.place(sheet, (0, 0))
    for each in obstacles:
        outline(canvas, camera, each.shape, _COVERS[_kind(each)], width=1)
        if camera.scale >= _LABELLED_FROM and not each.roof:
            x, y = camera.pixel(each.shape.centre)
            canvas.badge(str(scenario.catalogue.materials[each.material].points), (x, y), theme.TEXT, 11)
    if "cover" in overlays:
        key |= _COVERS | {"door, ladder": _WAYS}
        for shape in (*(door.shape for door in scenario.doors), *(ladder.shape for ladder in board.ladders)):
            outline(canvas, camera, shape, _WAYS)
    if "zones" in overlays:
        _zones(canvas, camera, scenario)
    x = camera.view.x + 8
    for name, colour in key.items():
        width = canvas.width_of(name, 13, True) + 14
        canvas.badge(name, (x + width / 2, camera.view.bottom - 16), colour)
        canvas.floating.append(canvas.taken[-1])
        x += width


def _kind(obstacle: Obstacle) -> str:
    return "building" if obstacle.roof else f"{obstacle.height} cover"


def _ground(sheet: Brush, camera: Camera, scenario: Scenario, seen: tuple[int, int, int, int]) -> None:
    board, (width, height) = scenario.board, scenario.board.tile
    first = max(0, seen[0] // width)
    for y in range(max(0, seen[1] // height), min(len(board.ground), seen[3] // height + 1)):
        x = first
        for letter, run in groupby(board.ground[y][first : seen[2] // width + 1]):
            start, x = x, x + len(list(run))
            if letter in _GROUNDS:
                near, far = (
                    camera.pixel(corner) // 1
                    for corner in ((start * width, y * height), (x * width, (y + 1) * height))
                )
                area = sheet.on_screen(Rect(near, far - near).clip(camera.view))
                sheet.surface.fill((*_GROUNDS[letter][1], 80), area)


def _zones(canvas: Canvas, camera: Camera, scenario: Scenario) -> None:
    zones = [
        (each.shape, each.side, f"{canvas.styles.name(each.side)} set out") for each in scenario.territories
    ]
    zones += [
        (zone, each.side, each.name)
        for each in scenario.objectives
        if not each.dormant
        for zone in each.zones
    ]
    zones += [(each.shape, "", each.kind) for each in scenario.patches]
    for shape, side, label in zones:
        colour, (x, y) = (
            canvas.styles.colour(side),
            camera.pixel((shape.centre[0], shape.bounds[1])),
        )
        outline(canvas, camera, shape, colour)
        canvas.badge(label, (x, y + 12), colour)
