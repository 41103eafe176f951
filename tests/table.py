"""Small games with forced dice. They have their own catalogue, so tuning the shipped one breaks none."""

from functools import reduce

from game.board.shapes import hull
from game.board.terrain import Board, Obstacle
from game.engine import commands as c
from game.engine import decisions
from game.engine.facts import apply
from game.engine.scenario import Placement, Scenario
from game.engine.setup import set_up
from game.rules.catalogue import (
    Armour,
    Catalogue,
    Chassis,
    Figures,
    Firearm,
    Material,
    MeleeWeapon,
    Pace,
    Profile,
    Specialism,
)
from game.rules.dice import Dice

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
    },
    firearms={
        "pistol": Firearm("Pistol", "handgun", "medium", "2d6+3", 12, range_m=50),
        "derringer": Firearm("Derringer", "handgun", "light", "1d6", 1, range_m=50),
        "rifle": Firearm("Rifle", "rifle", "medium", "5d6", 35, range_m=400, hands=2),
        "cannon": Firearm("Cannon", "mounted", "medium", "7d6", 8, range_spaces=18),
    },
    melee_weapons={"sword": MeleeWeapon("Sword", "medium"), "axe": MeleeWeapon("Axe", "heavy", 2)},
    armour={
        "leather": Armour("Leather", "light", 4, ("torso", "left_arm", "right_arm", "left_leg", "right_leg")),
        "kevlar": Armour("Kevlar", "light", 10, ("torso",)),
        "flak": Armour("Flak", "medium", 20, ("torso",), ev=1),
    },
    materials={"wood": Material("wood", 5), "brick": Material("brick", 30), "car": Material("car body", 10)},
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
    },
    vehicles={
        "car": _vehicle("car", "car", (80, 36, 25), 54, 15, 120, driver="dummy", cover="car"),
        "gun_car": _vehicle("gun_car", "car", (80, 36, 25), 72, 20, 120, driver="dummy", gun="cannon"),
        "rocket": _vehicle("rocket", "car", (80, 36, 25), 54, 15, 360, driver="dummy"),
        "bike": _vehicle("bike", "bike", (40, 16, 14), 27, 10, 110, driver="dummy"),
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


def board(*obstacles, ground="r"):
    """400 x 100 cm."""
    return Board((200, 200), (ground * 200,) * 50, obstacles)


def scenario(*units, obstacles=(), ground="r", turn_limit=9, **more):
    return Scenario(
        "test",
        "Test",
        ("red", "blue"),
        turn_limit,
        board(*obstacles, ground=ground),
        units,
        CATALOGUE,
        **more,
    )


class ForcedDice(Dice):
    """Gives the forced faces first, then seeded ones."""

    def __init__(self, *faces):
        super().__init__(seed=1)
        self.faces = list(faces)

    def roll(self, sides):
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
        self.play(None, *(dice or range(8, 8 - len(units), -1)))

    def __getitem__(self, key):
        return self.state.piece(key)

    @property
    def asked(self):
        return self.state.pending and (self.state.pending.unit, self.state.pending.decision)

    @property
    def now(self):
        return self.state.turn, self.state.phase

    def play(self, command, *faces):
        self.dice.faces = list(faces)
        events = decisions.decide(self.state, command, self.dice)
        assert not self.dice.faces, "some forced dice were never rolled"
        self.state = reduce(apply, events, self.state)
        self.events += events
        return events

    def preview(self, command):
        return decisions.plan(self.state, command)

    def options(self):
        return list(decisions.options(self.state))

    def idle(self):
        unit, decision = self.asked
        return self.play(
            {"drive": c.Drive(unit), "defend": c.Defend(unit, False)}.get(decision, c.Wait(unit))
        )

    def until(self, unit, decision="act"):
        while self.asked != (unit, decision):
            assert self.asked, f"{unit} was never asked to {decision}"
            self.idle()
        return self

    def until_turn(self, turn):
        while self.asked and self.state.turn < turn:
            self.idle()
        return self


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def one(kind, events):
    (event,) = only(kind, events)
    return event


def reasons(modifiers):
    return {modifier.reason: modifier.value for modifier in modifiers}
