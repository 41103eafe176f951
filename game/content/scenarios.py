"""One Tiled map is one scenario."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args

from msgspec.structs import replace

from game.board.geometry import CM
from game.board.shapes import Shape
from game.content.boards import BoardBuilder
from game.content.catalogue import own_catalogue
from game.content.crews.files import find_crew, legal_crew, read_crew
from game.content.map_crews import MapCrews, catalogues_of
from game.content.map_triggers import with_triggers
from game.content.map_units import MapUnits
from game.content.paths import told_as
from game.content.properties import Properties
from game.content.road.art import joined_art, maps_laid
from game.content.road.reading import is_a_piece, piece_of, problems_of_laying, with_road
from game.content.rule_sets import RULE_SETS, RuleSet, rule_set
from game.content.shipped import MAP_SUFFIXES, shipped_maps
from game.content.survey import Survey
from game.content.tiled import MapObject, Problem, TiledMap, read_map
from game.content.tiled.limits import check_units
from game.engine.scenario.model import Scenario, TurnSequence
from game.engine.scenario.placing import shape_on
from game.engine.scenario.setup import problems_of
from game.engine.scenario.skirmish import skirmish
from game.errors import BlacktopError, suggest
from game.files import files_in
from game.rules.firing import Light
from game.rules.shop import Shop
from game.text import word

MAP_PROPERTIES = (
    "title",
    "briefing",
    "sides",
    "turn_limit",
    "light",
    "sequence",
    "knockouts",
    "tile_cm",
    "shuffle_markers",
)
# A name that is nearly one of these is not refused: a map of release 1.0 may have it as its own.
NEWER_MAP_PROPERTIES = (
    "rules",
    "catalogue",
    "author",
    "last_standing",
    "pieces",
    "left_behind_cm",
    "finish_cm",
)
_MOST_TOLD = 5


@dataclass(frozen=True)
class Brought:
    """What players bring to a map."""

    crews: Mapping[str, Path] = field(default_factory=dict)  # by side
    catalogues: tuple[Path, ...] = ()
    shop: Shop | None = None  # in place of the user's own and the map's
    rules: str | None = None  # with none, the map's `rules` property, or else the default


NOTHING = Brought()


@dataclass(frozen=True)
class Draft:
    """As much of a scenario as a map gives. It can be played only if there are no problems."""

    scenario: Scenario
    survey: Survey
    bare: set[Shape]
    has_unread_units: bool = False


def find_map(name: str | os.PathLike[str], rules: str | None = None) -> Path:
    """The file of a map or a pack that is given by its path, its folder or the name of a shipped scenario."""
    path, shipped = Path(name), shipped_maps(rules)
    if not os.path.isfile(path) and (found := shipped.get(str(name).casefold())):  # noqa: PTH113 - never raises
        return found
    if os.path.isdir(path):  # noqa: PTH112
        return _only_map_in(path)
    if os.path.exists(path):  # noqa: PTH110
        return path
    if path.suffix or path.parent != Path():
        raise BlacktopError(f"{name}: no such file")
    raise BlacktopError(f"{name}: no such file or scenario; {suggest(str(name).casefold(), shipped)}")


def maps_in(folder: Path) -> list[Path]:
    return [path for suffix in MAP_SUFFIXES for path in files_in(folder, suffix)]


def _only_map_in(folder: Path) -> Path:
    maps = maps_in(folder)
    if not maps:
        raise BlacktopError(f"{folder}: this folder holds no map; give a .tmx or .tmj file")
    if len(maps) > 1:
        names = ", ".join(each.name for each in maps[:10])
        raise BlacktopError(f"{folder}: this folder holds {len(maps)} maps; give one of them: {names}")
    return maps[0]


def load_scenario(
    name: str | os.PathLike[str],
    sequence: TurnSequence | None = None,
    crews: Mapping[str, str | os.PathLike[str]] | None = None,
    catalogues: Iterable[str | os.PathLike[str]] = (),
    rules: str | None = None,
) -> Scenario:
    """The scenario of a map, ready to play.

    `sequence` and `rules` are played in place of the map's own, and each of `crews` in place of its side's
    units.
    """
    paths = {word(side): find_crew(crew, rules) for side, crew in (crews or {}).items()}
    brought = Brought(paths, tuple(map(Path, catalogues)), rules=rules)
    return scenario_of(read_map(find_map(name, rules)), sequence, brought)


def scenario_of(
    tiled: TiledMap, sequence: TurnSequence | None = None, brought: Brought = NOTHING
) -> Scenario:
    if sequence not in (None, *get_args(TurnSequence)):
        raise BlacktopError(
            f"unknown sequence '{sequence}'; {suggest(str(sequence), get_args(TurnSequence))}"
        )
    draft = draft_of(tiled, sequence, brought)
    if problems := draft.survey.problems:
        lines = [str(each) for each in problems[:_MOST_TOLD]]
        if len(problems) > _MOST_TOLD:
            lines.append(f"and {len(problems) - _MOST_TOLD} more, which `blacktop map check` lists")
        raise BlacktopError("\n".join(f"{tiled.path}: {line}" for line in lines))
    if not draft.scenario.sides:
        raise BlacktopError(
            f"{tiled.path}: this is a piece of a road; play the map whose 'pieces' names its folder"
        )
    return draft.scenario


def bare_shapes(tiled: TiledMap, rules: str | None = None) -> set[Shape]:
    """The cover and the ladders that have no picture. A record may name rules that this release lacks."""
    return _as_drawn(tiled, _crews_under(tiled, rules)).bare


def _crews_under(tiled: TiledMap, rules: str | None) -> MapCrews:
    return MapCrews(tiled, shop_of(tiled, Brought(rules=rules if rules in RULE_SETS else None)))


def art_in_play(tiled: TiledMap, scenario: Scenario) -> tuple[TiledMap, set[Shape]]:
    """The art of a scenario's whole board, and its `bare_shapes`. A road's is joined from its pieces."""
    if not scenario.laid:
        return tiled, bare_shapes(tiled, scenario.rules)
    map_crews, maps = _crews_under(tiled, scenario.rules), list(maps_laid(tiled, scenario))
    drawn = {each for _, each in maps if _has_bare_objects(each)}
    bare = {each: _as_drawn(each, map_crews).bare for each in drawn}
    return joined_art(tiled, scenario), {
        shape_on(laid, shape) for laid, each in maps for shape in bare.get(each, ())
    }


def _has_bare_objects(tiled: TiledMap) -> bool:
    things = (each for layer in tiled.layers for each in layer.objects)
    return any(not each.tile and each.kind in ("cover", "ladder", "stairs") for each in things)


def draft_of(tiled: TiledMap, sequence: TurnSequence | None = None, brought: Brought = NOTHING) -> Draft:
    map_crews = MapCrews(tiled, shop_of(tiled, brought))
    crews = {
        side: legal_crew(path, map_crews.shop) for side, path in _crew_files(brought, map_crews.shop).items()
    }
    drawn = _as_drawn(tiled, map_crews)
    survey = drawn.survey

    def read_piece(piece: TiledMap) -> tuple[Scenario, Survey]:
        with told_as(f"{tiled.path}: "):
            found = _as_drawn(piece, map_crews)
        return found.scenario, found.survey

    scenario = with_road(drawn.scenario, survey, read_piece)
    scenario = replace(scenario, sequence=sequence or scenario.sequence, catalogue=map_crews.shop).trimmed()
    if crews and not survey.problems:
        try:
            scenario = skirmish(scenario, crews, map_crews.shop)
        except BlacktopError as error:
            raise BlacktopError(f"{tiled.path}: {error}") from error
    if is_a_piece(tiled) and not (scenario.sides or crews):
        piece_of(scenario, survey)
    elif scenario.units:
        survey.problems += _problems_in_play(scenario, survey, drawn.has_unread_units)
        survey.problems += problems_of_laying(scenario)
    elif not (crews or drawn.has_unread_units):
        remedy = "add objects of class 'unit' with a side and a profile"
        if scenario.territories:
            remedy += ", or play it with crews"
        survey.problems.append(Problem(f"the map has no units; {remedy}"))
    return Draft(scenario, survey, drawn.bare)


def _as_drawn(tiled: TiledMap, map_crews: MapCrews) -> Draft:
    """What is on one map, with the whole catalogue, and before the engine has judged it."""
    settings, survey = _settings(tiled, rule_set(map_crews.shop.rules))
    try:
        _check_units(each for layer in tiled.layers if layer.played for each in layer.objects if each.played)
        builder = BoardBuilder(survey, map_crews.shop)
        _check_units(builder.things)  # now with those that are painted
        board, placed = (
            builder.board(),
            MapUnits(survey, map_crews, settings.pop("sides", []), builder.things),
        )
    except BlacktopError as error:
        raise BlacktopError(f"{tiled.path}: {error}") from error
    scenario = Scenario(
        name=tiled.name,
        sides=placed.sides,
        board=board,
        units=tuple(placed.units),
        catalogue=map_crews.shop,
        objectives=tuple(placed.objectives),
        doors=tuple(placed.doors),
        finds=tuple(placed.finds),
        decoys=tuple(placed.decoys),
        patches=tuple(placed.patches),
        items=tuple(placed.items),
        territories=tuple(placed.zones),
        rules=map_crews.shop.rules,
        **settings,
    )
    has_unread_units = any(
        each.kind == "unit" and not each.has_layer_s_class and each not in placed.read
        for each in builder.things
    )
    return Draft(with_triggers(scenario, survey), survey, builder.bare, has_unread_units)


def _check_units(things: Iterable[MapObject]) -> None:
    check_units(sum(thing.kind in ("unit", "decoy") for thing in things))


def _problems_in_play(scenario: Scenario, survey: Survey, has_unread_units: bool) -> Iterator[Problem]:
    """What the engine refuses, each against the object that causes it where that is known."""
    for at, text in problems_of(scenario):
        if thing := survey.culprit(at, text):
            yield thing.problem(text)
        elif at or not has_unread_units:  # a unit that could not be read would make its side look empty
            yield Problem(text)


def crew_names(tiled: TiledMap, brought: Brought) -> dict[str, str]:
    """The name of each side's crew. Crews that share a name are left out."""
    shop = shop_of(tiled, brought)
    names = {side: read_crew(path, shop).name for side, path in _crew_files(brought, shop).items()}
    return {side: name for side, name in names.items() if [*names.values()].count(name) == 1}


def rules_of(tiled: TiledMap, brought: Brought = NOTHING) -> str:
    """The name of the rule set that a map is played by."""
    if brought.rules is not None:
        return rule_set(brought.rules).name
    try:
        return rule_set(tiled.properties.get("rules") or None).name
    except BlacktopError:  # `map check` tells of it
        return rule_set().name


def shop_of(tiled: TiledMap, brought: Brought = NOTHING) -> Shop:
    """The catalogue that a map is played with."""
    if brought.shop:
        return brought.shop
    rules, own = rules_of(tiled, brought), catalogues_of(tiled)
    try:
        return own_catalogue([*own, *brought.catalogues], rules)
    except BlacktopError as error:
        if not any(str(error).startswith(f"{path}: ") for path in own):
            raise
        with told_as(f"{tiled.path}: map property 'catalogue': "):
            raise


def _crew_files(brought: Brought, shop: Shop) -> dict[str, Path]:
    """Each side's crew file. A shipped crew is taken from the rule set that is played."""
    usual, own = rule_set().crews, rule_set(shop.rules).crews
    files = dict(brought.crews)
    for side, path in brought.crews.items():
        if path.parent == usual and (own / path.name).is_file():
            files[side] = own / path.name
    return files


def _check_rules(text: str) -> None:
    """Refuses a misspelt rule set. Other text is the designer's own, as all was in release 1.0."""
    try:
        rule_set(text or None)
    except BlacktopError as error:
        if len(text.split()) == 1 and str(error).endswith("?"):
            raise


def _settings(tiled: TiledMap, rules: RuleSet) -> tuple[dict[str, Any], Survey]:
    given = Properties(tiled.properties, MAP_PROPERTIES, strict=False, newer=NEWER_MAP_PROPERTIES)
    readers = {
        "title": lambda: given.text("title", tiled.name),
        "briefing": lambda: given.text("briefing", ""),
        "sides": lambda: given.words("sides"),
        "turn_limit": lambda: given.whole_number("turn_limit", 8, 1, 1000),
        "light": lambda: given.choice("light", get_args(Light), "day"),
        "sequence": lambda: given.choice("sequence", get_args(TurnSequence), "phases"),
        "knockouts": lambda: given.flag("knockouts"),
        "shuffle_markers": lambda: given.flag("shuffle_markers"),
        "last_standing": lambda: not given.text("last_standing", "") or given.flag("last_standing"),
        "tile_cm": lambda: given.number("tile_cm", 2, 0.1, 100),
        "rules": lambda: _check_rules(given.text("rules", "")),
        "spelling": given.check_spelling,
    }
    settings: dict[str, Any] = {"turn_limit": 8, "tile_cm": 2}
    problems = list(tiled.problems)
    for name, read in readers.items():
        try:
            settings[name] = read()
        except BlacktopError as error:
            problems.append(Problem(f"map properties: {error}"))
    settings.pop("spelling", None)
    settings.pop("rules", None)
    survey = Survey(tiled, round(settings.pop("tile_cm") * CM), rules)
    survey.problems += problems
    return settings, survey
