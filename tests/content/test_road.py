"""A road made of pieces: laying it, checking it, sharing it and finding its art again."""

import json
import math
import shutil
from collections import Counter
from functools import cache
from itertools import combinations, groupby, pairwise, product

import pygame
import pytest
from msgspec.structs import replace
from PIL import Image

from game.board.centre_line import place_on_the_road, point_on_the_road
from game.board.shapes import contains
from game.content import load_scenario
from game.content.own_maps import Watch, find_art
from game.content.road.art import joined_art
from game.content.road.tables import on_one_road
from game.content.scenarios import NOTHING, art_in_play, draft_of
from game.content.shipped import ASSETS, MAPS
from game.content.tiled import read_map
from game.engine import Match
from game.engine.scenario.joining import for_seed
from game.engine.scenario.laying import layout
from game.engine.scenario.model import LaidPiece, Scenario
from game.engine.scenario.placing import box_on
from game.engine.scenario.setup import problems_of
from game.errors import BlacktopError
from game.records import Recorder, read_record
from game.ui.export.map_images import plain_picture
from tests.cli.test_commands import run

SAND, ROAD, KERB_CORNER = 1, 5, 34  # tiles of the shipped ground


def thing(kind, x, y, size=0, name="", **properties):
    """An object, measured in tiles of 2 cm."""
    listed = "".join(f'<property name="{key}" value="{value}"/>' for key, value in properties.items())
    place = f'x="{x * 64}" y="{y * 64}" width="{size * 64}" height="{size * 64}"'
    tag = f'<object id="{x * 100 + y}" name="{name}" type="{kind}" {place}>'
    return f"{tag}<properties>{listed}</properties></object>"


def write(path, rows, *things, tile=64, **properties):
    path.parent.mkdir(parents=True, exist_ok=True)
    data = ",".join(str({".": SAND, "r": ROAD, "k": KERB_CORNER}[each]) for row in rows for each in row)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    listed = "".join(f'<property name="{key}" value="{value}"/>' for key, value in properties.items())
    path.write_text(
        f'<map orientation="orthogonal" {size} tilewidth="{tile}" tileheight="{tile}">'
        f'<properties>{listed}</properties><tileset firstgid="1" source="{ASSETS}/tilesets/ground.tsx"/>'
        f'<layer name="ground" {size}><data encoding="csv">{data}</data></layer>'
        f'<objectgroup name="things">{"".join(things)}</objectgroup></map>',
        "utf-8",
    )
    return path


STRAIGHT = ["." * 12] * 2 + ["r" * 12] * 4 + ["." * 12] * 2
CORNER = ["k" + "." * 7, "." * 8] + ["r" * 6 + ".."] * 4 + ["..rrrr.."] * 2
ENDS = thing("entry", 0, 4), thing("exit", 12, 4)


@pytest.fixture
def start(tmp_path):
    """A designer's road, of a straight with a car and a bare rock, and a corner."""
    car = thing("unit", 6, 5, profile="sedan", traffic="true")
    rock = thing("cover", 3, 0, 1, material="stone_wall", height="full")
    write(tmp_path / "mine/Pièces/straight.tmx", STRAIGHT, *ENDS, car, rock)
    write(tmp_path / "mine/Pièces/corner.tmx", CORNER, thing("entry", 0, 4), thing("exit", 4, 8))
    return write(
        tmp_path / "mine/run.tmx",
        STRAIGHT,
        thing("exit", 12, 4),
        thing("unit", 2, 3, side="red", profile="bike"),
        thing("unit", 7, 3, side="blue", profile="bike"),
        thing("objective", 11, 3, 2, "Line", side="blue"),
        pieces="pièces",
        turn_limit=4,
        finish_cm=72,
    )


@cache
def chase():
    return load_scenario("chase")


@cache
def roads():
    """For many seeds, each piece of the road with how it lies."""
    pieces = {each.name: each for each in chase().road.pieces if each.entry}
    bare = replace(chase(), road=replace(chase().road, pieces=tuple(pieces.values())))
    return [[(pieces[each.name], each) for each in layout(bare, seed)[0][1:]] for seed in range(100)]


def problems(path):
    return [each["message"] for each in json.loads(run("map", "check", path, "--json").stdout)["problems"]]


def test_a_seed_has_one_road_and_its_record_holds_an_ordinary_board(tmp_path):
    match, again, other = (Match.start(chase(), seed) for seed in (1, 1, 2))
    assert match.scenario == again.scenario
    assert match.scenario.board != other.scenario.board
    assert type(match.scenario) is Scenario
    path = Recorder(match, tmp_path, "chase").save()
    assert len(path.read_bytes()) < 200_000
    assert read_record(path).open().state == match.state
    assert find_art(match.scenario, tmp_path).path == MAPS / "chase.tmx"


def test_roads_keep_to_dark_future_s_odds():
    curves = Counter()
    for road in roads():
        assert not any(piece.is_curve or piece.is_hazard for piece, _ in road[:3])
        for (before, _), (piece, _) in pairwise(road[2:]):
            curves[before.is_curve, piece.is_curve] += 1
        turns = [-piece.turn if laid.mirrored else piece.turn for piece, laid in road if piece.turn]
        assert all(len(list(run)) < 3 for _, run in groupby(turns))
    later = [piece for road in roads() for piece, _ in road[3:]]
    assert curves[True, True] == 0
    assert curves[False, True] / (curves[False, True] + curves[False, False]) == pytest.approx(
        1 / 3, abs=0.05
    )
    assert sum(each.is_hazard for each in later) / len(later) == pytest.approx(1 / 6, abs=0.04)
    assert len({each.name for each in later}) >= 16
    assert len({(laid.quarters, laid.mirrored) for road in roads() for _, laid in road}) >= 6


def test_no_two_pieces_overlap():
    for road in roads():
        boxes = [box_on(laid, piece.board.size) for piece, laid in road]
        rects = [pygame.Rect(a, b, c - a, d - b) for a, b, c, d in boxes]
        assert not any(a.colliderect(b) for a, b in combinations(rects, 2))


@pytest.mark.parametrize("seed", range(6))
def test_the_road_is_unbroken_from_edge_to_edge_and_outlasts_the_game(seed):
    laid = for_seed(chase(), seed)
    line, board = laid.centre_line, laid.board
    length = round(sum(math.dist(a, b) for a, b in pairwise(line)))
    assert length - chase().board.size[0] >= laid.turn_limit * 6 * 800  # 120 mph is six moves of 8 cm a turn
    assert all(board.on_road(point_on_the_road(line, along)) for along in range(100, length, 100))
    assert line[0][0] == 0
    assert line[-1][0] in (0, board.size[0]) or line[-1][1] in (0, board.size[1])
    assert list(problems_of(laid)) == []


def test_a_faster_crew_gets_a_longer_road():
    fast = {key: replace(each, top_mph=360) for key, each in chase().catalogue.vehicles.items()}
    line = for_seed(replace(chase(), catalogue=replace(chase().catalogue, vehicles=fast)), 1).centre_line
    assert sum(math.dist(a, b) for a, b in pairwise(line[1:])) >= chase().turn_limit * 18 * 800


def test_the_objective_over_the_exit_goes_down_the_road(start):
    laid = for_seed(load_scenario(start), 1)
    assert laid.left_behind_cm == 144
    assert contains(laid.objectives[0].zone, point_on_the_road(laid.centre_line, 2400 + 7200))


def test_traffic_keeps_to_the_right_on_mirrored_pieces_too(start):
    scenario, ways = load_scenario(start), set()
    for laid in (for_seed(scenario, seed) for seed in range(4)):
        for car in (each for each in laid.units if each.traffic):
            turn = math.radians(15 * car.heading)
            ahead = (
                car.position[0] + round(100 * math.cos(turn)),
                car.position[1] + round(100 * math.sin(turn)),
            )
            (along, right), (further, _) = (
                place_on_the_road(laid.centre_line, at) for at in (car.position, ahead)
            )
            ways.add((further - along, right))
    assert ways == {(100, 200), (-100, -200)}


@pytest.mark.parametrize(("quarters", "mirrored"), list(product(range(4), (False, True))))
def test_a_piece_s_art_is_mirrored_and_turned_as_its_picture_would_be(start, quarters, mirrored):
    crate = '<object id="9" gid="102" x="70" y="200" width="64" height="64" rotation="90"/>'
    path = write(start.parent / "Pièces/corner.tmx", CORNER, crate)
    props = f'<tileset firstgid="101" source="{ASSETS}/tilesets/props.tsx"/><layer'
    path.write_text(path.read_text("utf-8").replace("<layer", props), "utf-8")
    wanted = pygame.transform.flip(plain_picture(read_map(path)), False, mirrored)
    wanted = pygame.transform.rotate(wanted, -90 * quarters)
    left, top, *_ = box_on(LaidPiece("", (0, 0), quarters, mirrored), (1600, 1600))
    tiled = read_map(start)
    laid = replace(draft_of(tiled).scenario, laid=(LaidPiece("corner", (-left, -top), quarters, mirrored),))
    found = plain_picture(joined_art(tiled, laid)).subsurface(wanted.get_rect())
    assert pygame.image.tobytes(found, "RGB") == pygame.image.tobytes(wanted, "RGB")


def test_cover_with_no_picture_is_still_drawn(start):
    laid = for_seed(load_scenario(start), 3)
    assert len(laid.board.obstacles) > 3
    assert art_in_play(read_map(start), laid)[1] == {each.shape for each in laid.board.obstacles}


NARROW = ["." * 12] * 3 + ["r" * 12] * 2 + ["." * 12] * 3


@pytest.mark.parametrize(
    ("rows", "things", "said"),
    [
        (NARROW, ENDS, "cannot join run.tmx: the road is 4.0 cm wide at its entry, and 8.0 cm at"),
        (
            [a[:6] + b[6:] for a, b in zip(STRAIGHT, NARROW, strict=True)],
            ENDS,
            "its exit 4.0 cm, so it cannot",
        ),
        (STRAIGHT, ENDS[:1], "needs an entry and an exit"),
        (STRAIGHT, (ENDS[0], thing("exit", 6, 4)), "object 604: the exit is not at an edge"),
        (STRAIGHT, (ENDS[0], thing("exit", 12, 1)), "no road meets the map's edge"),
        (STRAIGHT, (*ENDS, thing("exit", 12, 3)), "a second exit"),
        (STRAIGHT, (*ENDS, thing("unit", 6, 4, side="red", profile="bike")), "no sides' units"),
        (STRAIGHT, (*ENDS, thing("unit", 1, 4, profile="sedan", traffic="true")), "is off the table"),
    ],
)
def test_the_check_names_a_piece_that_will_not_do(start, rows, things, said):
    assert problems(start) == []
    write(start.parent / "Pièces/odd.tmx", rows, *things)
    (found,) = problems(start)
    assert found.startswith("piece Pièces/odd.tmx: ")
    assert said in found


def test_a_piece_is_checked_by_itself_but_is_not_played(start):
    path = start.parent / "Pièces/straight.tmx"
    assert run("map", "check", path).stdout.startswith(f"{path}: no problems")
    with pytest.raises(BlacktopError, match="a piece of a road"):
        load_scenario(path)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"pièces"', '"gone"', "no folder with maps in it"),
        ('"pièces"', '"."', "the map's own folder"),
        ('type="exit"', 'type=""', "has pieces but no exit"),
        ('"turn_limit" value="4"', '"turn_limit" value="100"', "would be 4,800 cm long"),
    ],
)
def test_the_check_says_why_there_is_no_road(start, old, new, said):
    start.write_text(start.read_text("utf-8").replace(old, new), "utf-8")
    assert said in problems(start)[0]


def test_corners_alone_make_no_road(start):
    (start.parent / "Pièces/straight.tmx").unlink()
    assert problems(start) == ["no road can be laid from these pieces; add a plain straight one"]


def test_a_map_with_no_exit_may_use_the_word_pieces_as_its_own(start):
    start.write_text(start.read_text("utf-8").replace('"pièces"', '"12"').replace('type="exit"', ""), "utf-8")
    assert type(load_scenario(start)) is Scenario


@pytest.mark.parametrize("folder", ["Pièces", "../elsewhere"])
def test_a_pack_takes_the_pieces_along(start, tmp_path, folder):
    (start.parent / "Pièces").rename(start.parent / folder)
    start.write_text(start.read_text("utf-8").replace("pièces", folder), "utf-8")
    wanted = for_seed(load_scenario(start), 5)
    assert run("map", "pack", start, "-o", tmp_path / "run.zip").exit_code == 0
    shutil.rmtree(start.parent / folder)
    assert for_seed(load_scenario(tmp_path / "run.zip"), 5) == wanted
    assert find_art(wanted, tmp_path).path == tmp_path / "run.zip"
    unpacked = run("map", "unpack", tmp_path / "run.zip", tmp_path / "again").stdout.strip()
    assert for_seed(load_scenario(unpacked), 5).board == wanted.board


def test_a_save_keeps_its_art_when_a_piece_is_added_but_not_when_its_own_change(start):
    laid = for_seed(load_scenario(start), 5)
    write(start.parent / "Pièces/another.tmx", STRAIGHT, *ENDS)
    assert find_art(laid, start.parent).path == start
    write(start.parent / "Pièces/straight.tmx", STRAIGHT, *ENDS)
    assert find_art(laid, start.parent) is None


def test_saving_a_piece_is_noticed(start):
    watch = Watch(read_map(start), None, NOTHING)
    assert not watch.has_changed()
    write(start.parent / "Pièces/straight.tmx", STRAIGHT, *ENDS)
    assert watch.has_changed()


def test_render_draws_the_seed_s_road(start, tmp_path):
    for seed in (1, 2):
        run("map", "render", start, "--seed", seed, "--scale", 0.125, "-o", tmp_path / "road.png")
        width, depth = Match.start(load_scenario(start), seed).scenario.board.size
        with Image.open(tmp_path / "road.png") as picture:
            assert picture.size == (width // 25, depth // 25)  # a tile of 2 cm is then 8 pixels


def test_a_heat_map_puts_places_on_the_first_seed_s_road(start):
    _, laid, (point,) = on_one_road(read_map(start), load_scenario(start), [(3000, 150)])
    assert point == (3000, laid.centre_line[0][1] + 150)


def test_a_case_is_played_on_its_seed_s_road(start):
    (case := start.with_name("a.case")).write_text("scenario run.tmx\nseed 2\n", "utf-8")
    assert run("replay", case).exit_code == 0
