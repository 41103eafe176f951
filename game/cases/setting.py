"""The lines that set a case's table."""

from collections.abc import Callable
from math import ceil
from pathlib import Path
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from game.board.geometry import CM, DEGREES_PER_HEADING, HEADINGS, Point
from game.board.shapes import Shape, circle, hull
from game.board.terrain import DEBRIS, OFF_ROAD, ROAD, SAND, Board, Ladder, Obstacle
from game.cases.casting import CrewFiles, with_gun
from game.cases.lines import Line, value_of
from game.cases.packing import unpack
from game.cases.story import Story, with_target
from game.content.catalogue import extended, shipped_catalogue
from game.content.classes import TRIGGER_PROPERTIES
from game.content.map_cover import cover_of
from game.content.map_crews import catalogues_of
from game.content.paths import names_a_file
from game.content.properties import Properties
from game.content.rule_sets import FIRST_RELEASE, RULE_SETS, rule_set
from game.content.scenarios import Brought, find_map, rules_of, scenario_of
from game.content.tiled import read_map
from game.content.tiled.files import resolve
from game.engine.match import MAX_SEED
from game.engine.scenario.model import Decoy, Find, Item, Objective, ObjectiveKind, Placement, Scenario
from game.engine.scenario.setup import problems_of
from game.errors import BlacktopError
from game.records.limits import check_scenario
from game.records.reading import at_line
from game.records.validation import check_name
from game.rules.catalogue import Catalogue
from game.rules.fixtures import Door, Patch
from game.rules.units import BYSTANDERS
from game.text import plain, spelt

MOST_CATALOGUES = 20
MOST_THINGS = 10_000  # lines that set the table

_TILE = 2 * CM
_LONGEST_CM = 4000
_GROUNDS = {"road": ROAD, "off_road": OFF_ROAD, "sand": SAND, "debris": DEBRIS}
_CAST = ("profiles", "vehicles", "specialisms")  # where a map's own characters go
_LENT = tuple(name for name in Catalogue.__struct_fields__ if name not in ("figures", "favours"))
_OF_A_UNIT = (
    "facing",
    "mph",
    "driver",
    "crew",
    "hidden",
    "empty",
    "gun",
    "damage",
    "wounds",
    "rounds",
    "traffic",
)
_OF_BREAKING = ("breaks", "explodes", "blast", "blast_m", "hits")
_SETTINGS = ("turn_limit", "light", "sequence", "knockouts", "shuffle_markers", "last_standing")


class Setting:
    def __init__(self, path: Path) -> None:
        self.path, self.seed = path, 1
        self.shop = shipped_catalogue(FIRST_RELEASE.name)  # a case that names no rules was written for these
        name = plain(path.stem)
        self.scenario = self._empty = Scenario(name, name, (), 9, _bare_board(200, 100, ROAD), (), self.shop)
        self.forced: dict[int, int] = {}
        self._crews = CrewFiles(path.parent)
        self._story = Story(path)
        self._lines_read = 0
        self._packed: Scenario | None = None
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
            "item": self._item,
            "objective": self._objective,
            "checkpoint": self._checkpoint,
            "trigger": self._trigger,
        }

    def read(self, line: Line) -> None:
        self._last_line = line.number
        self._lines_read += 1
        if self._lines_read > MOST_THINGS:
            raise BlacktopError(f"the table is set by over the limit of {MOST_THINGS:,} lines; use a map")
        self.verbs[line.verb](line)

    def unpack(self, lines: list[Line]) -> None:
        """Lay the table that the `packed` lines hold."""
        header = unpack("".join(letters for line in lines for letters in line.bare))
        catalogue = header.scenario.catalogue
        shipped = shipped_catalogue(header.scenario.rules if header.scenario.rules in RULE_SETS else None)
        # Favours come with a role, unasked, so only the packed ones may be there.
        tables = {name: {**shipped.table(name), **catalogue.table(name)} for name in _LENT}
        self.shop = replace(shipped, figures=catalogue.figures, favours=catalogue.favours, **tables)
        self.scenario, self._last_line = header.scenario, lines[0].number
        self.seed, self.forced = _whole(header.seed, "a seed", 0, MAX_SEED), dict(header.forced)
        self._packed = header.scenario

    def finished(self) -> Scenario:
        if not self.scenario.units:
            raise BlacktopError(f"{self.path}, line 1: a case begins with a `scenario` or some `unit` lines")
        self.scenario = self._story.told_in(self.scenario)
        if self.scenario is not self._packed:
            self.scenario = replace(self.scenario, catalogue=self.shop)
        with at_line(self.path, self._last_line):
            check_scenario(self.scenario)
        for at, problem in problems_of(self.scenario):
            raise BlacktopError(f"{self.path}, line {self._placed_by.get(at, self._last_line)}: {problem}")
        return self.scenario if self.scenario is self._packed else self.scenario.trimmed()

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
        if len(self._catalogues) == MOST_CATALOGUES:
            raise BlacktopError(f"a case may name up to {MOST_CATALOGUES} catalogues")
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
        texts = line.given(["side", "id", "profile", "position"], _OF_A_UNIT)
        given = {name: value_of(name, text) for name, text in texts.items()}
        for name in ("profile", "driver"):
            if given.get(name) is not None:
                given[name] = self._profile(texts[name], texts["id"])
        if given.get("crew"):
            given["crew"] = [self._profile(each, texts["id"]) for each in texts["crew"].split(",") if each]
        if "wounds" in given:
            if "damage" in given:
                raise BlacktopError("'wounds' is another name for 'damage'; give one of them")
            given["damage"] = given.pop("wounds")
        if given.get("traffic"):
            given.setdefault("empty", True)
        degrees = _whole(given.pop("facing", 0), "facing, in degrees,", -360, 360)
        given |= {
            "name": str(given["id"]).capitalize(),
            "heading": round(degrees / DEGREES_PER_HEADING) % HEADINGS,
        }
        unit, catalogue = msgspec.convert(given, Placement), self.shop
        check_name("profile", unit.profile, [*catalogue.profiles, *catalogue.vehicles])
        for profile in (unit.driver, *(unit.crew or ())):
            check_name("profile", profile, catalogue.profiles)
        if "gun" in given:
            gun = None if given["gun"] is None else spelt(texts["gun"])
            self.shop, profile = with_gun(self.shop, unit.profile, gun)
            unit = replace(unit, profile=profile)
        if unit.side not in (*self.scenario.sides, BYSTANDERS):
            self.scenario = replace(self.scenario, sides=(*self.scenario.sides, unit.side))
        self._add("units", unit, unit.position, line)

    def _profile(self, text: str, unit: str) -> str:
        """The catalogue's key for a stock profile, or for someone in a crew file."""
        if not names_a_file(text):
            return spelt(text)
        self.shop, key = self._crews.cast(self.shop, text, unit)
        return key

    def _item(self, line: Line) -> None:
        given = line.values(["id", "position"])
        item = msgspec.convert(given | {"name": str(given["id"]).capitalize()}, Item)
        self._add("items", item, item.position, line)

    def _objective(self, line: Line) -> None:
        given = line.values(["side", "kind"], ["from", "to", "unit", "points", "wins", "count", "item", "id"])
        check_name("kind of objective", str(given["kind"]), get_args(ObjectiveKind))
        has_a_zone = given["kind"] not in ("destroy", "survive")
        if any((corner in given) != has_a_zone for corner in ("from", "to")):
            corners = " X,Y X,Y" if has_a_zone else ""
            raise BlacktopError(f"write it as: objective SIDE {given['kind']}{corners}")
        zone = _box(given) if has_a_zone else circle((0, 0), 0)
        name = f"Objective {len(self.scenario.objectives) + 1}"
        self._name(given.pop("id", None), len(self.scenario.objectives))
        if given.get("unit") and any(each.id == given["unit"] for each in self.scenario.board.obstacles):
            given["scenery"] = given.pop("unit")
            self.scenario = with_target(self.scenario, given["scenery"])
        objective = msgspec.convert(given | {"name": name, "zone": msgspec.to_builtins(zone)}, Objective)
        self._add("objectives", objective, zone.centre, line)

    def _checkpoint(self, line: Line) -> None:
        objectives = self.scenario.objectives
        if not objectives or objectives[-1].kind != "checkpoints":
            raise BlacktopError(
                "a checkpoint adds to an `objective SIDE checkpoints` line, so it must follow one"
            )
        last = replace(objectives[-1], further=(*objectives[-1].further, _box(line.values(["from", "to"]))))
        self.scenario = replace(self.scenario, objectives=(*objectives[:-1], last))

    def _decoy(self, line: Line) -> None:
        decoy = line.struct(Decoy)
        self._add("decoys", decoy, decoy.position, line)

    def _weapon(self, line: Line) -> None:
        find, catalogue = line.struct(Find), self.shop
        check_name("weapon", find.weapon, [*catalogue.firearms, *catalogue.melee_weapons])
        self._add("finds", find, find.position, line)

    def _wall(self, line: Line) -> None:
        texts = line.given(["from", "to"], ["material", "height", "roof", "id", *_OF_BREAKING])
        breaking = {name: texts.pop(name) for name in _OF_BREAKING if name in texts}
        given = {name: value_of(name, text) for name, text in texts.items()}
        wall: Obstacle = self._shaped({"material": "brick_wall", "height": "full"} | given, Obstacle)
        if breaking:
            if not self.shop.figures.scenery_breaks:
                raise BlacktopError(
                    f"nothing breaks by the rules '{self.scenario.rules}'; begin with `rules standard`"
                )
            breaking |= {"material": wall.material, "height": wall.height, "roof": str(wall.roof)}
            cover = cover_of(Properties(breaking, tuple(breaking)), self.shop, wall.id.capitalize(), False)
            wall = cover.obstacle(wall.shape, wall.id)
        board = self.scenario.board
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
        given = line.values(["kind", "from", "to"], ["id"])
        key, patch = given.pop("id", None), self._shaped(given, Patch)
        self._name(key, patch)
        self._add("patches", patch, patch.shape.centre, line)

    def _trigger(self, line: Line) -> None:
        given = line.given(["id"], ["from", "to", *TRIGGER_PROPERTIES])
        corners: dict[str, Any] = {
            end: value_of(end, given.pop(end)) for end in ("from", "to") if end in given
        }
        if len(corners) == 1:
            raise BlacktopError("write it as: trigger ID [X,Y X,Y] NAME=VALUE...")
        self._story.add(line, spelt(given.pop("id")), given, (_box(corners),) if corners else ())

    def _name(self, key: str | None, thing: object) -> None:
        """Gives an id, for triggers, to what has none of its own."""
        if key:
            self._story.named.setdefault(str(key), []).append(thing)

    def _shaped(self, given: dict[str, Any], kind: Any) -> Any:
        """A thing of some kind, in the shape of the box between two corners."""
        shape = _box(given)
        if "material" in given:
            check_name("material", str(given["material"]), self.shop.materials)
        return msgspec.convert(given | {"shape": msgspec.to_builtins(shape)}, kind)

    def _add(self, field: str, thing: object, at: Point, line: Line) -> None:
        self._placed_by[at] = line.number
        self.scenario = replace(self.scenario, **{field: (*getattr(self.scenario, field), thing)})

    def _comes_first(self, line: Line, because: str = "lays a new table") -> None:
        if replace(self.scenario, catalogue=self._empty.catalogue, rules=self._empty.rules) != self._empty:
            raise BlacktopError(f"'{line.verb}' {because}, so it must come before what is set on the table")


def _box(given: dict[str, Any]) -> Shape:
    """The box between the corners `from` and `to`, which are taken out of `given`."""
    (left, top), (right, bottom) = (msgspec.convert(given.pop(end), Point) for end in ("from", "to"))
    if left == right or top == bottom:
        raise BlacktopError("the two corners must differ both in x and in y")
    return hull([(left, top), (right, top), (right, bottom), (left, bottom)])


def _bare_board(width: int, depth: int, ground: str) -> Board:
    columns, rows = ceil(width * CM / _TILE), ceil(depth * CM / _TILE)
    return Board((_TILE, _TILE), (ground * columns,) * rows)


def _whole(value: object, what: str, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise BlacktopError(f"{what} is a whole number from {least} to {most}, not '{value}'")
    return value
