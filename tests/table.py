"""Small games with forced dice. They have their own catalogue, so tuning the shipped one breaks none."""

from functools import reduce

import pytest
from msgspec.structs import replace

from game.board.shapes import hull
from game.board.terrain import Board, Obstacle
from game.engine import commands as c
from game.engine.apply import apply, updates
from game.engine.core import dispatch
from game.engine.core.options import options
from game.engine.scenario.model import Placement, Scenario
from game.engine.scenario.setup import set_up
from game.engine.turns.initiative import combatants
from game.engine.turns.step import step
from game.errors import IllegalCommandError
from game.rules.catalogue import (
    Armour,
    Catalogue,
    Chassis,
    Cyberware,
    Favour,
    Firearm,
    Grenade,
    Material,
    MeleeWeapon,
    Mount,
    Pattern,
    Profile,
    Specialism,
)
from game.rules.dice import Dice
from game.rules.figures import Figures, Pace
from game.rules.fixtures import Door, Patch

FIGURES = Figures(
    pedestrian_mm=16,
    touching_mm=2,
    reach_mm=20,
    walk_cm=16,
    running_cm=4,
    crawl_cm=2,
    encumbrance_cm=2,
    metres_per_cm=2,
    unaimed=-2,
    behind_cover=-2,
    dim_light=-2,
    moved_on_foot=-1,
    moved_at_speed=(Pace(0, -1), Pace(40, -2), Pace(80, -3)),
    target_bike=1,
    target_car=2,
    stray_mm=40,
    arc_degrees=30,
    critical_wound=-3,
    stun_damage=4,
    steer_degrees=45,
    coasting_mph=20,
    crash_scale=3,
    dive_base=2,
)


def _person(name, action=8, wits=10, ego=6, hits=18, **more):
    return Profile(name, action, wits, ego, hits, **more)


def _vehicle(name, kind, size, hits, sp, top, **more):
    return Chassis(name, kind, name, *size, hits, sp, top, acceleration=30, braking=40, **more)


CATALOGUE = Catalogue(
    FIGURES,
    specialisms={
        "handgun": Specialism("Handgun", "action", "handgun"),
        "close_combat": Specialism("Close Combat", "action", "close_combat"),
        "driving": Specialism("Driving", "action", "driving"),
        "running": Specialism("Running", "action", "running"),
        "grit": Specialism("Grit", "ego", "nerve"),
        "bluster": Specialism("Bluster", "ego", "handgun"),
        "fast_draw": Specialism("Fast Draw", "action", "fast_draw"),
    },
    firearms={
        "pistol": Firearm("Pistol", "handgun", "medium", "2d6+3", 12, range_m=50),
        "derringer": Firearm("Derringer", "handgun", "light", "1d6", 1, range_m=50),
        "rifle": Firearm("Rifle", "rifle", "medium", "5d6", 35, range_m=400, hands=2),
        "cannon": Firearm("Cannon", "mounted", "medium", "7d6", 8, range_spaces=18),
        "beam": Firearm("Beam", "mounted", "medium", "5d6", 99, range_spaces=20, recharge=5),
        "missile": Firearm(
            "Missile", "mounted", "heavy", "9d6", 6, range_spaces=24, least_spaces=2, blast_m=3
        ),
        "smg": Firearm("SMG", "smg", "medium", "2d6+3", 40, range_m=200, rof=25, automatic=True),
        "assault": Firearm("Assault rifle", "rifle", "medium", "5d6", 35, 400, rof=30, automatic=True),
        "shotgun": Firearm(
            "Shotgun",
            "shotgun",
            "medium",
            "4d6",
            10,
            range_m=50,
            patterns=(Pattern("4d6", 1), Pattern("3d6", 2), Pattern("2d6", 3)),
        ),
        "laser": Firearm("Laser", "rifle", "heavy", "1d6", 10, range_m=200, recharge=3),
        "piercer": Firearm("Piercer", "heavy", "heavy", "4d10", 10, range_m=450, piercing=True),
        "launcher": Firearm("Launcher", "heavy", "heavy", "3d6", 1, range_m=100, blast_m=4),
    },
    melee_weapons={"sword": MeleeWeapon("Sword", "medium"), "axe": MeleeWeapon("Axe", "heavy", 2)},
    armour={
        "leather": Armour("Leather", "light", 4, ("torso", "left_arm", "right_arm", "left_leg", "right_leg")),
        "kevlar": Armour("Kevlar", "light", 10, ("torso",)),
        "flak": Armour("Flak", "medium", 20, ("torso",), ev=1),
    },
    materials={
        "wood": Material("wood", 5),
        "brick": Material("brick", 30),
        "car": Material("car body", 10),
        "engine": Material("engine block", 35),
    },
    profiles={
        "dummy": _person("Dummy"),
        "frail": _person("Frail", hits=5),
        "tough": _person(
            "Tough", wits=6, ego=10, hits=14, specialisms={"grit": 2}, gun="rifle", melee_weapon="axe"
        ),
        "shave": _person("Shave", specialisms={"handgun": 2, "bluster": 2}, gun="pistol"),
        "gambler": _person("Gambler", gun="derringer"),
        "fencer": _person("Fencer", specialisms={"close_combat": 2}, melee_weapon="sword", gun="pistol"),
        "sprinter": _person("Sprinter", specialisms={"running": 2}),
        "jogger": _person("Jogger", specialisms={"running": 1}),
        "ace": _person("Ace", specialisms={"driving": 2}),
        "solo": _person("Solo", role="solo"),
        "quick": _person("Quick", action=10, wits=8),
        "vested": _person("Vested", armour=("kevlar", "leather")),
        "guard": _person("Guard", armour=("flak", "leather"), gun="pistol"),
        "gunner": _person("Gunner", gun="smg", spare_guns=("pistol",)),
        "rifleman": _person("Rifleman", gun="assault"),
        "hunter": _person("Hunter", gun="shotgun"),
        "lasing": _person("Lasing", gun="laser", extra_actions=6),
        "sniper": _person("Sniper", gun="piercer"),
        "rocketeer": _person("Rocketeer", gun="launcher"),
        "bomber": _person("Bomber", grenades=("frag", "frag", "fire", "stun", "dazzle", "smoke")),
        "wired": _person("Wired", gun="assault", melee_weapon="sword", extra_actions=6),
        "twitchy": _person("Twitchy", gun="pistol", extra_actions=1),
        "drawing": _person("Drawing", gun="pistol", specialisms={"fast_draw": 2}),
        "boosted": _person("Boosted", gun="pistol", specialisms={"handgun": 2}, cyberware=("arms",)),
        "eyed": _person(
            "Eyed", action=10, wits=8, gun="pistol", specialisms={"handgun": 2}, cyberware=("eyes",)
        ),
        "borg": _person("Borg", gun="pistol", cyberware=("owl", "weave", "claws"), armour=("kevlar",)),
        "gun_solo": _person("Gun solo", action=10, wits=8, role="solo", gun="pistol", cyberware=("booster",)),
        **{
            role: _person(role.title(), role=role)
            for role in ("rocker", "nomad", "corporate", "media", "techie", "cop", "netrunner")
        },
        "fixer": _person("Fixer", role="fixer", gun="pistol"),
        "medic": _person("Medic", role="med_tech", kit_level=1),
    },
    grenades={
        "frag": Grenade("Frag", "blast", 5, 60, damage="2d6"),
        "fire": Grenade("Fire", "fire", 5, 60, damage="1d6", turns=3),
        "stun": Grenade("Stun", "stun", 5, 60, save=-5),
        "dazzle": Grenade("Dazzle", "dazzle", 5, 60, turns=4),
        "smoke": Grenade("Smoke", "smoke", 3, 60, turns=1),
    },
    cyberware={
        "arms": Cyberware("Boosted arms", ("strength",), 1),
        "eyes": Cyberware("Cyber eyes", ("handgun",), 1),
        "booster": Cyberware("Booster", ("initiative",), 2),
        "owl": Cyberware("Owl eyes", night_sight=True),
        "weave": Cyberware("Weave", armour="leather"),
        "claws": Cyberware("Claws", melee_weapon="sword"),
    },
    favours={
        "biker": Favour("a biker", "nomad", vehicle="bike"),
        "guard": Favour("a guard", "corporate", profile="guard"),
        "car": Favour("the car", "corporate", vehicle="car"),
        "stash": Favour("a stash", "fixer", grenades=("frag",)),
    },
    vehicles={
        "car": _vehicle("car", "car", (80, 36, 25), 54, 15, 120, driver="dummy", cover="car"),
        "gun_car": _vehicle("gun_car", "car", (80, 36, 25), 72, 20, 120, driver="dummy", gun="cannon"),
        "rocket": _vehicle("rocket", "car", (80, 36, 25), 54, 15, 360, driver="dummy"),
        "bike": _vehicle("bike", "bike", (40, 16, 14), 27, 10, 110, driver="dummy", handling=6, seats=2),
        "van": _vehicle(
            "van",
            "car",
            (80, 36, 25),
            90,
            10,
            100,
            driver="shave",
            cover="car",
            engine_cover="engine",
            handling=3,
            seats=3,
            crew=("shave",),
            increments=(60, 30),
            facings={"front": 20, "floor": 5},
            mounts=(Mount("beam"), Mount("cannon", "turret", 1), Mount("missile", "rear")),
            passives={"oil": 2, "mines": 1, "smoke": 1, "spikes": 1},
        ),
    },
)


def cm(x, y):
    return round(x * 100), round(y * 100)


def red(key, profile, x, y=50, heading=0, mph=0, driver=None):
    return Placement(key, key.title(), "red", profile, cm(x, y), heading, mph, driver)


def blue(key, profile, x, y=50, heading=0, mph=0, driver=None):
    return Placement(key, key.title(), "blue", profile, cm(x, y), heading, mph, driver)


FAR_AWAY = blue("far", "dummy", 395, 95)


def wall(left, top, right, bottom, height="full", material="brick"):
    return Obstacle(
        material, height, hull([cm(left, top), cm(right, top), cm(right, bottom), cm(left, bottom)])
    )


def building(*edges):
    return replace(wall(*edges), roof=True)


def door(x, top, bottom, material="wood", **more):
    return Door("door", "Door", material, wall(x, top, x + 0.5, bottom).shape, **more)


def patch(kind, left, right, top=48, bottom=52):
    return Patch(kind, wall(left, top, right, bottom).shape)


def hidden(placement):
    return replace(placement, hidden=True)


def bystander(key, x, y=50):
    return replace(red(key, "dummy", x, y), side="bystanders")


def board(*obstacles, ground="r", ladders=()):
    """400 x 100 cm."""
    return Board((200, 200), (ground * 200,) * 50, obstacles, ladders)


def scenario(*units, obstacles=(), ground="r", ladders=(), turn_limit=9, figures=None, **more):
    """`figures` are those to change."""
    return Scenario(
        "test",
        "Test",
        ("red", "blue"),
        turn_limit,
        board(*obstacles, ground=ground, ladders=ladders),
        units,
        replace(CATALOGUE, figures=replace(FIGURES, **figures or {})),
        **more,
    )


class ForcedDice(Dice):
    """Gives the forced faces first, then seeded ones. It notes the size of each die."""

    def __init__(self, *faces):
        super().__init__(seed=1)
        self.faces, self.sizes = list(faces), []

    def roll(self, sides):
        self.sizes.append(sides)
        if not self.faces:
            return super().roll(sides)
        assert self.faces[0] <= sides, f"a d{sides} cannot show {self.faces[0]}"
        return self.faces.pop(0)


class Game:
    """Unless `dice` says otherwise, the first turn's initiative runs in order of deployment."""

    def __init__(self, *units, dice=None, **more):
        self.state = set_up(scenario(*units, **more))
        self.dice = ForcedDice()
        self.events = []
        rolling = len(combatants(self.state))
        self.play(None, *(range(8, 8 - rolling, -1) if dice is None else dice))

    def __getitem__(self, key):
        return self.state.piece(key)

    @property
    def asked(self):
        return self.state.pending and (self.state.pending.unit, self.state.pending.decision)

    @property
    def now(self):
        return self.state.turn, self.state.phase

    def play(self, command, *faces):
        self.dice.faces, self.dice.sizes = list(faces), []
        state, events = step(self.state, command, self.dice)
        assert not self.dice.faces, "some forced dice were never rolled"
        assert state == reduce(apply, events, self.state)
        self.state = state
        self.events += events
        return list(events)

    def preview(self, command):
        return dispatch.plan(self.state, command)

    def options(self):
        return options(self.state)

    def default_command(self):
        unit, decision = self.asked
        usual = {"drive": c.Drive(unit), "defend": c.Defend(unit, False), "declare": c.Declare(unit, 1)}
        return self.play(usual.get(decision, c.Wait(unit)))

    def woken(self, unit):
        """At the unit's next chance to act, idle or not."""
        side = self[unit].side
        while self.asked != (unit, "act") and self.state.pending.side != side:
            self.default_command()
        if self.asked != (unit, "act"):
            self.play(c.Wake(unit))
        return self.until(unit)

    def change(self, key, **changes):
        """Set the scene, as earlier play might have."""
        change = updates.vehicle if key in self.state.vehicles else updates.character
        self.state = change(self.state, key, **changes)
        return self

    def refuses(self, command, why):
        with pytest.raises(IllegalCommandError, match=why):
            self.play(command)

    def until(self, unit, decision="act"):
        while self.asked != (unit, decision):
            assert self.asked, f"{unit} was never asked to {decision}"
            self.default_command()
        return self

    def until_turn(self, turn):
        while self.asked and self.state.turn < turn:
            self.default_command()
        return self


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def one(kind, events):
    (event,) = only(kind, events)
    return event


def reasons(modifiers):
    return {modifier.reason: modifier.value for modifier in modifiers}
