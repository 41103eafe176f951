"""From a map's objects to the units and fixtures of a scenario."""

import dataclasses
from collections.abc import Callable, Collection
from typing import cast, get_args

from msgspec.structs import replace

from game.board.geometry import DEGREES_PER_HEADING, HEADINGS, Point
from game.board.shapes import circle, contains
from game.board.terrain import Obstacle
from game.content.links import YES
from game.content.map_crews import MapCrews
from game.content.paths import names_a_file
from game.content.properties import Properties, chosen
from game.content.rule_sets import FIRST_RELEASE
from game.content.survey import Survey
from game.content.tiled import MapObject
from game.engine.scenario.model import Decoy, Find, Item, Objective, ObjectiveKind, Placement, Territory
from game.errors import BlacktopError, suggest
from game.rules.catalogue import TOP_LEVEL
from game.rules.fixtures import Door, Patch, PatchKind
from game.rules.rolls import HARD, IMPOSSIBLE
from game.rules.shop import Shop
from game.rules.units import BYSTANDERS
from game.text import slug, word

TRAFFIC_MPH = 40


class MapUnits:
    """The units, fixtures and objectives among a map's objects. `listed` are the sides that the map names."""

    def __init__(
        self, survey: Survey, map_crews: MapCrews, listed: list[str], things: list[MapObject]
    ) -> None:
        self.survey, self.map_crews, self.listed = survey, map_crews, listed
        self.read: set[MapObject] = set()  # without an error
        self.zones: list[Territory] = []
        self.units: list[Placement] = []
        self.decoys: list[Decoy] = []
        self.doors: list[Door] = []
        self.finds: list[Find] = []
        self.patches: list[Patch] = []
        self.items: list[Item] = []
        self._goals: list[tuple[int, Objective, MapObject]] = []  # with the order of each checkpoint
        self._ids: dict[str, str] = {}  # of units, by "#" and the object's id
        self._taken: set[str] = set()
        self._numbered: dict[str, int] = {}
        readers: dict[str, Callable[[MapObject], None]] = {
            "zone": self._zone,
            "unit": self._unit,
            "decoy": self._decoy,
            "door": self._door,
            "weapon": self._find,
            "hazard": self._patch,
            "item": self._item,
            "objective": self._objective,
        }
        for kind, read in readers.items():
            for thing in (each for each in things if each.kind == kind):
                if kind in ("zone", "decoy") and survey.source[thing] in survey.links.later:
                    continue  # neither can appear
                with survey.checking(thing):
                    read(thing)
                    self.read.add(thing)
        for thing in things:
            if not thing.kind and "profile" in thing.properties:
                survey.problems.append(
                    thing.problem("it has a profile but no class; set its class to 'unit'")
                )
        self.objectives = self._joined()

    @property
    def catalogue(self) -> Shop:
        return self.map_crews.shop

    @property
    def sides(self) -> tuple[str, ...]:
        """The sides in order. Zones add theirs only if there are too few, as on a map made for crews."""
        named = self.listed or [unit.side for unit in self.units]
        if len({*named} - {BYSTANDERS}) < 2:
            named = [*named, *(zone.side for zone in self.zones)]
        return tuple(side for side in dict.fromkeys(named) if side != BYSTANDERS)

    def _joined(self) -> list[Objective]:
        """A side's checkpoints of one name are one course: by `order`, and then as they come in the file."""
        courses: dict[object, list[tuple[int, Objective, MapObject]]] = {}
        for number, (order, each, thing) in enumerate(self._goals):
            key = (each.name, each.side) if each.kind == "checkpoints" else number
            courses.setdefault(key, []).append((order, each, thing))
        found: list[Objective] = []
        for course in courses.values():
            first, *later = (each for _, each, _ in sorted(course, key=lambda each: each[0]))
            wins = any(each.wins for _, each, _ in course)
            for *_, thing in course:
                self.survey.note_made(thing, len(found))
            found.append(replace(first, further=(*first.further, *(each.zone for each in later)), wins=wins))
        return found

    def _zone(self, thing: MapObject) -> None:
        properties = self.survey.properties(thing)
        if not properties.text("side", ""):  # it may be a class of the designer's own
            self.survey.notes.append(thing.problem("this zone has no side, so it is not played; give it one"))
            return
        side = self._side(properties, self.listed)
        self.zones += [Territory(side, shape) for shape in self.survey.shapes(thing)]

    def _unit(self, thing: MapObject) -> None:
        drawn, position, character = thing, self.survey.spot(thing), thing.properties.get("character", "")
        if names_a_file(character) or not character:
            others = {name: value for name, value in thing.properties.items() if name != "character"}
            thing = dataclasses.replace(
                thing, properties=others | ({"profile": character} if character else {})
            )
        properties = self.survey.properties(thing)
        traffic, empty = word(properties.text("traffic", "")) in (*YES, "1"), properties.flag("empty")
        side = (
            BYSTANDERS
            if traffic
            else self._side(properties, self.listed, position, BYSTANDERS if empty else None)
        )
        profile = self._profile(thing, "profile", properties.text("profile"), or_vehicle=True)
        chassis = self.catalogue.vehicles.get(profile)
        mph = properties.whole_number("speed", 0, 0, chassis.top_mph) if chassis else 0
        if traffic and not chassis:
            raise BlacktopError("only a vehicle can be traffic; untick 'traffic'")
        if traffic and chassis:
            mph = mph or min(TRAFFIC_MPH, chassis.top_mph)
        at_the_wheel = properties.text("driver", "")
        driver = self._profile(thing, "driver", at_the_wheel) if chassis and at_the_wheel else None
        listed = [each.strip() for each in properties.text("crew", "").split(",") if each.strip()]
        riders = tuple(self._profile(thing, "crew member", each) for each in listed if word(each) != "none")
        crew = riders if chassis and listed else None
        if not chassis:
            self._note_what_only_a_vehicle_has(thing)
        if level := self._level(thing, properties):
            if chassis:
                driver = self.map_crews.at_level(driver or chassis.driver, level)
            else:
                profile = self.map_crews.at_level(profile, level)
        heading = round((thing.rotation + _turn_by_flips(thing)) / DEGREES_PER_HEADING) % HEADINGS
        hidden, empty = properties.flag("hidden"), empty or traffic
        name = self._unused(thing.name or (chassis or self.catalogue.profiles[profile]).name)
        self._ids[f"#{thing.id}"] = _id(name)
        self.units.append(
            Placement(
                _id(name), name, side, profile, position, heading, mph, driver, hidden, crew, empty, traffic
            )
        )
        self.survey.note_made(drawn, self.units[-1])

    def _level(self, thing: MapObject, properties: Properties) -> int:
        """Of its role's ability, or its driver's; 0 for the profile's own."""
        if self.catalogue.rules != FIRST_RELEASE.name:
            return properties.whole_number("level", 0, 0, TOP_LEVEL)
        if properties.text("level", "0") != "0":
            self.survey.notes.append(
                thing.problem("'level' is ignored, since the rules '1.0' have no levels")
            )
        return 0

    def _note_what_only_a_vehicle_has(self, thing: MapObject) -> None:
        for name in ("speed", "driver", "crew"):
            if thing.properties.get(name, "") not in ("", "0"):
                self.survey.notes.append(thing.problem(f"'{name}' is ignored, since only a vehicle has it"))

    def _profile(self, thing: MapObject, what: str, text: str, or_vehicle: bool = False) -> str:
        """The key of a stock profile, or of one from a file beside the map."""
        key = self.map_crews.key_for(text, thing.name) if names_a_file(text) else text
        known = [*self.catalogue.profiles, *(self.catalogue.vehicles if or_vehicle else ())]
        return key if key in known else chosen(what, text, known)

    def _decoy(self, thing: MapObject) -> None:
        position = self.survey.spot(thing)
        self.decoys.append(Decoy(self._side(self.survey.properties(thing), self.sides, position), position))

    def _door(self, thing: MapObject) -> None:
        properties = self.survey.properties(thing)
        material, locked = (
            properties.choice("material", self.catalogue.materials, "wood_door"),
            properties.flag("locked"),
        )
        lock = properties.whole_number("lock", 0, 0, IMPOSSIBLE)
        if locked and not lock:
            lock = HARD
        name = self._unused(thing.name or "Door")
        self.doors.append(
            Door(_id(name), name, material, self.survey.shape(thing), lock, locked, properties.flag("open"))
        )
        self.survey.note_made(thing, self.doors[-1])

    def _find(self, thing: MapObject) -> None:
        properties = self.survey.properties(thing)
        carried = [key for key, firearm in self.catalogue.firearms.items() if firearm.kind != "mounted"]
        weapon = properties.choice("weapon", [*carried, *self.catalogue.melee_weapons])
        if properties.flag("broken") and weapon not in carried:
            raise BlacktopError("only a firearm can be broken; untick 'broken'")
        self.finds.append(Find(weapon, self.survey.spot(thing), properties.flag("broken")))
        self.survey.note_made(thing, self.finds[-1])

    def _patch(self, thing: MapObject) -> None:
        properties = self.survey.properties(thing)
        kind = cast(PatchKind, properties.choice("kind", get_args(PatchKind)))
        patches = [Patch(kind, shape) for shape in self.survey.shapes(thing, properties.flag("round"))]
        self.patches += patches
        self.survey.note_made(thing, *patches)

    def _item(self, thing: MapObject) -> None:
        self.survey.properties(thing)
        name = self._unused(thing.name or "Case")
        self._ids[f"#{thing.id}"] = _id(name)
        self.items.append(Item(_id(name), name, self.survey.spot(thing)))
        self.survey.note_made(thing, self.items[-1])

    def _objective(self, thing: MapObject) -> None:
        properties = self.survey.properties(thing)
        kind = cast(ObjectiveKind, properties.choice("kind", get_args(ObjectiveKind), "reach"))
        sides = properties.words("side") or [properties.text("side")]
        if kind in ("destroy", "survive"):  # these are nowhere, so any mark will do
            zones = [circle(self.survey.spot(thing), 0)]
        else:
            zones = [self.survey.shape(thing)] if kind == "checkpoints" else self.survey.shapes(thing)
        for side in self.sides if sides == ["all"] and "all" not in self.sides else sides:
            if side not in self.sides:
                raise BlacktopError(f"unknown side '{side}'; {suggest(side, [*self.sides, 'all'])}")
            ours = [each.id for each in self.units if (each.side == side) != (kind == "destroy")]
            lack = f"the {side} have no {'enemy' if kind == 'destroy' else 'unit'}"
            scenery = self._scenery(thing, ours) if kind == "destroy" else None
            objective = Objective(
                thing.name or "Objective",
                side,
                zones[0],
                None if scenery else self._named(properties, "unit", ours, lack),
                kind,
                tuple(zones[1:]),
                properties.whole_number("points", 0, 0, 1000),
                properties.flag("wins"),
                properties.whole_number("count", 0, 0, 1000),
                self._named(properties, "item", [each.id for each in self.items], "there is no item"),
                scenery,
            )
            self._goals.append((properties.whole_number("order", 0, 0, 1000), objective, thing))

    def _scenery(self, thing: MapObject, units: list[str]) -> str | None:
        """The id of the cover that an objective's `unit` names, if it names no unit."""
        if _id(thing.properties.get("unit", "")) in units:
            return None
        made = (
            each for part in self.survey.links.found(thing, "unit") for each in self.survey.made.get(part, ())
        )
        keys = {each.id for each in made if isinstance(each, Obstacle)}
        if len(keys) > 1:
            raise BlacktopError(f"'unit' names {len(keys)} pieces of scenery; link one")
        return keys.pop() if keys else None

    def _named(self, properties: Properties, name: str, known: list[str], lack: str) -> str | None:
        """The id of the unit or item that a property gives, by its name or as an object."""
        text = properties.text(name, "")
        key = self._ids.get(text, _id(text)) if text else None
        if key and key not in known:
            raise BlacktopError(f"{lack} '{text}'; {suggest(key, known)}")
        return key

    def _side(
        self,
        properties: Properties,
        sides: Collection[str],
        at: Point | None = None,
        otherwise: str | None = None,
    ) -> str:
        """An object's side: its own, or else that of the zone that it stands in."""
        around = next((zone.side for zone in self.zones if at and contains(zone.shape, at)), None)
        side = word(properties.text("side", otherwise or around))
        if not sides:
            return side
        return properties.choice("side", [*sides, BYSTANDERS] if at else sides, side)

    def _unused(self, name: str) -> str:
        """Takes the first free name of Ganger, Ganger 2, Ganger 3 and so on."""
        numbered = name
        while _id(numbered) in self._taken:
            self._numbered[name] = self._numbered.get(name, 1) + 1
            numbered = f"{name} {self._numbered[name]}"
        self._taken.add(_id(numbered))
        return numbered


def _turn_by_flips(thing: MapObject) -> int:
    """The degrees by which the flips of its tile turn a figure that faces east."""
    horizontal, vertical, diagonal = thing.tile.flips if thing.tile else (False, False, False)
    if diagonal:
        return -90 if vertical else 90
    return 180 if horizontal else 0


def _id(name: str) -> str:
    return slug(name) or "unit"
