"""The lines that set a case's table."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from game.board.geometry import CM, DEGREES_PER_HEADING, HEADINGS, Point
from game.board.shapes import Shape, hull
from game.board.terrain import DEBRIS, OFF_ROAD, ROAD, SAND, Board, Ladder, Obstacle
from game.cases.lines import Line
from game.content.catalogue import extended, shipped_catalogue
from game.content.map_crews import catalogues_of
from game.content.rule_sets import FIRST_RELEASE, rule_set
from game.content.scenarios import Brought, find_map, rules_of, scenario_of
from game.content.tiled import read_map
from game.content.tiled.files import resolve
from game.engine.match import MAX_SEED
from game.engine.scenario.model import Decoy, Find, Placement, Scenario
from game.engine.scenario.setup import problems_of
from game.errors import BlacktopError
from game.records.validation import check_name
from game.rules.fixtures import Door, Patch
from game.rules.units import BYSTANDERS
from game.text import plain

MOST_FILES = 20  # catalogues, and again crews

_TILE = 2 * CM
_LONGEST_CM = 4000
_GROUNDS = {"road": ROAD, "off_road": OFF_ROAD, "sand": SAND, "debris": DEBRIS}
_CAST = ("profiles", "vehicles", "specialisms")  # where a map's own characters go
_SETTINGS = ("turn_limit", "light", "sequence", "knockouts", "shuffle_markers")


class Setting:
    def __init__(self, path: Path) -> None:
        self.path, self.seed = path, 1
        self.shop = shipped_catalogue(FIRST_RELEASE.name)  # a case that names no rules was written for these
        name = plain(path.stem)
        self.scenario = self._empty = Scenario(name, name, (), 9, _bare_board(200, 100, ROAD), (), self.shop)
        self._named_rules: str | None = None
        self._catalogues: list[Path] = []
        self._placed_by: dict[Point | None, int] = {}
        self._last_line = 1
        self.verbs: dict[str, Callable[[Line], None]] = {
            "rules": self._rules,
            "scenario": self._scenario,
            "catalogue": self._catalogue,
            "seed": self._seed,
            "set": self._set,
            "table": self._table,
            "unit": self._unit,
            "decoy": self._decoy,
            "weapon": self._weapon,
            "wall": self._wall,
            "ladder": self._ladder,
            "door": self._door,
            "hazard": self._hazard,
        }

    def read(self, line: Line) -> None:
        self._last_line = line.number
        self.verbs[line.verb](line)

    def finished(self) -> Scenario:
        if not self.scenario.units:
            raise BlacktopError(f"{self.path}, line 1: a case begins with a `scenario` or some `unit` lines")
        for at, problem in problems_of(self.scenario):
            raise BlacktopError(f"{self.path}, line {self._placed_by.get(at, self._last_line)}: {problem}")
        return self.scenario.trimmed()

    def _rules(self, line: Line) -> None:
        if self._named_rules:
            raise BlacktopError("the rules are named twice; keep one line")
        self._comes_first(line, "chooses the catalogue")
        self._named_rules = rule_set(line.given(["name"])["name"]).name
        self._play_by(self._named_rules)

    def _play_by(self, rules: str) -> None:
        self.shop = extended(shipped_catalogue(rules), *self._catalogues)
        self.scenario = replace(self.scenario, catalogue=self.shop, rules=rules)

    def _scenario(self, line: Line) -> None:
        self._comes_first(line)
        name = " ".join(line.bare) or line.given(["name"])["name"]
        beside = resolve(self.path.parent, name)
        tiled = read_map(find_map(beside if Path(name).suffix or beside.is_dir() else name, self.shop.rules))
        if tiled.properties.get("rules") and not self._named_rules:
            self._play_by(rules_of(tiled))
        # Without the user's own files, so that a case passes on every machine or on none.
        self.shop = extended(self.shop, *catalogues_of(tiled))
        loaded = scenario_of(tiled, brought=Brought(shop=self.shop))
        cast = {table: {**loaded.catalogue.table(table), **self.shop.table(table)} for table in _CAST}
        self.shop = replace(self.shop, **cast)
        self.scenario = replace(loaded, catalogue=self.shop)

    def _catalogue(self, line: Line) -> None:
        path = resolve(self.path.parent, " ".join(line.bare) or line.given(["file"])["file"])
        if not path.is_file():
            raise BlacktopError(f"there is no catalogue file {path}")
        if len(self._catalogues) == MOST_FILES:
            raise BlacktopError(f"a case may name up to {MOST_FILES} catalogues")
        self._catalogues.append(path)
        self.shop = extended(self.shop, path)
        self.scenario = replace(self.scenario, catalogue=self.shop)

    def _seed(self, line: Line) -> None:
        self.seed = _whole(line.values(["seed"])["seed"], "a seed", 0, MAX_SEED)

    def _set(self, line: Line) -> None:
        kinds = {field.name: field.type for field in msgspec.structs.fields(Scenario)}
        given = line.values((), _SETTINGS)
        self.scenario = replace(
            self.scenario, **{name: msgspec.convert(value, kinds[name]) for name, value in given.items()}
        )

    def _table(self, line: Line) -> None:
        self._comes_first(line)
        given = line.values(["width", "depth"], ["ground"])
        width, depth = (
            _whole(given[each], f"the {each}, in cm,", 2, _LONGEST_CM) for each in ("width", "depth")
        )
        ground = str(given.get("ground", "road"))
        check_name("ground", ground, _GROUNDS)
        self.scenario = replace(self.scenario, board=_bare_board(width, depth, _GROUNDS[ground]))

    def _unit(self, line: Line) -> None:
        given = line.values(
            ["side", "id", "profile", "position"], ["facing", "mph", "driver", "crew", "hidden", "empty"]
        )
        degrees = _whole(given.pop("facing", 0), "facing, in degrees,", -360, 360)
        given |= {
            "name": str(given["id"]).capitalize(),
            "heading": round(degrees / DEGREES_PER_HEADING) % HEADINGS,
        }
        unit, catalogue = msgspec.convert(given, Placement), self.scenario.catalogue
        check_name("profile", unit.profile, [*catalogue.profiles, *catalogue.vehicles])
        for profile in (unit.driver, *(unit.crew or ())):
            check_name("profile", profile, catalogue.profiles)
        if unit.side not in (*self.scenario.sides, BYSTANDERS):
            self.scenario = replace(self.scenario, sides=(*self.scenario.sides, unit.side))
        self._add("units", unit, unit.position, line)

    def _decoy(self, line: Line) -> None:
        decoy = line.struct(Decoy)
        self._add("decoys", decoy, decoy.position, line)

    def _weapon(self, line: Line) -> None:
        find, catalogue = line.struct(Find), self.scenario.catalogue
        check_name("weapon", find.weapon, [*catalogue.firearms, *catalogue.melee_weapons])
        self._add("finds", find, find.position, line)

    def _wall(self, line: Line) -> None:
        given = {"material": "brick_wall", "height": "full"} | line.values(
            ["from", "to"], ["material", "height", "roof"]
        )
        wall, board = self._shaped(given, Obstacle), self.scenario.board
        self.scenario = replace(self.scenario, board=replace(board, obstacles=(*board.obstacles, wall)))

    def _ladder(self, line: Line) -> None:
        ladder, board = self._shaped(line.values(["from", "to"], ["stairs"]), Ladder), self.scenario.board
        self._placed_by[ladder.shape.centre] = line.number
        self.scenario = replace(self.scenario, board=replace(board, ladders=(*board.ladders, ladder)))

    def _door(self, line: Line) -> None:
        given = line.values(["id", "from", "to"], ["material", "lock", "locked", "open"])
        door = self._shaped({"material": "wood_door", "name": str(given["id"]).capitalize()} | given, Door)
        self._add("doors", door, door.shape.centre, line)

    def _hazard(self, line: Line) -> None:
        patch = self._shaped(line.values(["kind", "from", "to"]), Patch)
        self._add("patches", patch, patch.shape.centre, line)

    def _shaped(self, given: dict[str, Any], kind: Any) -> Any:
        """A box between two corners."""
        (left, top), (right, bottom) = (msgspec.convert(given.pop(end), Point) for end in ("from", "to"))
        if left == right or top == bottom:
            raise BlacktopError("the two corners must differ both in x and in y")
        shape: Shape = hull([(left, top), (right, top), (right, bottom), (left, bottom)])
        if "material" in given:
            check_name("material", str(given["material"]), self.scenario.catalogue.materials)
        return msgspec.convert(given | {"shape": msgspec.to_builtins(shape)}, kind)

    def _add(self, field: str, thing: object, at: Point, line: Line) -> None:
        self._placed_by[at] = line.number
        self.scenario = replace(self.scenario, **{field: (*getattr(self.scenario, field), thing)})

    def _comes_first(self, line: Line, because: str = "lays a new table") -> None:
        if replace(self.scenario, catalogue=self._empty.catalogue, rules=self._empty.rules) != self._empty:
            raise BlacktopError(f"'{line.verb}' {because}, so it must come before what is set on the table")


def _bare_board(width: int, depth: int, ground: str) -> Board:
    return Board((_TILE, _TILE), (ground * -(-width * CM // _TILE),) * -(-depth * CM // _TILE))


def _whole(value: object, what: str, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise BlacktopError(f"{what} is a whole number from {least} to {most}, not '{value}'")
    return value
