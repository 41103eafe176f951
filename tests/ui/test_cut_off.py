"""The line behind which units leave play, and the warning."""

import pygame
from pygame import Surface

from game.engine.queries import set_up
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.scene.camera import Camera
from game.ui.scene.cut_off import draw_cut_off, in_danger
from tests.table import blue, cm, red, scenario

ROAD = {"centre_line": (cm(0, 50), cm(400, 50)), "left_behind_cm": 120}
CARS = red("last", "car", 50), red("next", "car", 70), red("safe", "car", 90), blue("lead", "car", 160)


def test_those_within_48_cm_of_the_line_are_warned_the_nearest_first():
    assert [(lead, unit.id) for lead, unit in in_danger(set_up(scenario(*CARS, **ROAD)))] == [
        (1000, "last"),
        (3000, "next"),
    ]
    assert in_danger(set_up(scenario(*CARS))) == []


def test_the_line_is_drawn_across_the_road_behind_the_leader():
    pygame.font.init()
    state, canvas = set_up(scenario(*CARS, **ROAD)), Canvas(Surface((600, 400), depth=32), (-1, -1))
    camera = Camera(state.board.size, canvas.area)
    camera.jump_to(cm(40, 50))
    draw_cut_off(canvas, camera, state)
    x = round(camera.pixel(cm(40, 50)).x)
    on_it, ahead = ([canvas.surface.get_at((at, y))[:3] for y in range(400)] for at in (x, x + 10))
    assert on_it.count(theme.BAD) > 100
    assert set(ahead) == {(0, 0, 0)}
