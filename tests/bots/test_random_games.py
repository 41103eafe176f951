"""Seeded random games on the shipped maps, audited from their events by a reckoning of the test's own."""

import math
from collections import Counter
from functools import cache
from itertools import combinations, cycle
from typing import get_args

import pytest
from msgspec.structs import replace

from game.board.shapes import overlaps
from game.bots.random_bot import RandomBot
from game.bots.tactics import Veteran
from game.content import load_scenario
from game.engine import Match
from game.engine import commands as c
from game.engine import events as e
from game.engine.scenario.model import Find
from game.records import Recorder, read_record, verify
from game.records.report import Reporter
from game.rules.driving import Manoeuvre
from game.rules.units import Gun
from tests.table import FAR_AWAY, blue, cm, hidden, red, scenario

shipped = cache(load_scenario)

# The phases that speed factors 0 to 5 move in; each six more add one to every phase.
CHART = ["", "1", "13", "136", "1356", "12356"]
NEEDED = {"point_blank": 2, "close": 4, "medium": 7, "long": 10, "extreme": 14}


def random_game(table, seed, *checks, maker=RandomBot):
    match, bot = Match.start(table, seed), maker(seed)
    while match.pending:
        before = match.state
        events = match.play(bot.choose(match))
        for check in checks:
            check(before, events, match.state)
    return match


def events_of(match):
    return [event for step in match.steps for event in step.events]


class Audit:
    """Holds a game's events to the limits, knowing only what the events and the scenario say."""

    def __init__(self, scenario):
        self.catalogue, self.rounds = scenario.catalogue, scenario.sequence == "firefight"
        self.profiles = {}
        for unit in scenario.units:
            self.enrol(unit)
        self.clock, self.stunned_until, self.fallen, self.owed, self.damage = 0, {}, set(), [], Counter()
        self.this_phase, self.this_turn, self.count = Counter(), Counter(), None

    def enrol(self, unit):
        self.profiles |= {one.id: one.sheet.profile for one in unit.pieces(self.catalogue)[0]}

    def extras(self, unit):
        return self.profiles[unit].extra_actions if unit in self.profiles and not self.rounds else 0

    def check(self, event):
        match event:
            case e.Arrived():
                self.enrol(event.placement)
            case e.Revealed(character=str(character)):
                self.profiles[event.unit] = self.profiles[character]
            case e.TurnBegan():
                self.this_turn = Counter()
            case e.PhaseBegan():
                self.phase_began(event)
            case e.RoundBegan():
                self.clock, self.count, self.due = self.clock + 1, math.inf, {}
                self.initiative = {each.unit: each.initiative for each in event.order}
            case e.CountReached():
                assert event.count <= self.count
                assert event.count in self.due.get(event.unit, [self.initiative[event.unit]])
                self.count, self.this_phase, self.owed = event.count, Counter(), [event.unit]
            case e.Declared():
                first = self.initiative[event.unit]
                assert 1 <= event.actions <= max(1, first // 10 + 1)
                self.due[event.unit] = [first - 10 * later for later in range(1, event.actions)]
            case e.Moved():
                self.owed = self.owed[self.owed.index(event.unit) + 1 :]
                assert event.distance <= 801
            case e.Acted() | e.StruckBack():
                self.acted(event.unit, getattr(event, "action", "strike back"), event.extra)
            case e.DualFired():
                assert self.this_phase[event.unit, "normal"] == 1
                self.this_phase[event.unit, "dual"] += 1
                assert self.this_phase[event.unit, "dual"] == 1
            case e.Shot():
                assert event.needed == NEEDED[event.band]
                total = event.roll + sum(modifier.value for modifier in event.modifiers)
                assert event.hit == (1 < event.roll <= event.die and total >= event.needed)
            case e.Stunned():
                acted = self.this_phase[event.unit, "any"]
                self.stunned_until[event.unit] = self.clock + (1 if self.rounds else 3 if acted else 2)
            case e.Rallied():
                del self.stunned_until[event.unit]
            case e.Wounded() | e.Treated():
                self.damage[event.unit] += getattr(event, "damage", 0) - getattr(event, "healed", 0)
                assert self.damage[event.unit] >= 0  # Hits are never above the start
            case e.Fell():
                self.fallen.add(event.unit)
            case e.Revived():
                assert self.damage[event.unit] < min(13, self.profiles[event.unit].hits)
                self.fallen.remove(event.unit)

    def phase_began(self, event):
        self.clock, self.this_phase = self.clock + 1, Counter()
        assert divmod(self.clock - 1, 6) == (event.turn - 1, event.phase - 1)
        for slot in event.order:
            assert slot.factor == math.ceil(slot.speed / (8 if slot.kind == "pedestrian" else 20))
            assert slot.moves == slot.factor // 6 + CHART[slot.factor % 6].count(str(event.phase)) > 0
        ranks = [(-slot.factor, slot.kind == "pedestrian") for slot in event.order]
        assert ranks == sorted(ranks)
        self.owed = [slot.unit for slot in event.order for _ in range(slot.moves)]

    def acted(self, unit, action, extra):
        assert unit not in self.fallen
        assert self.stunned_until.get(unit, 0) < self.clock
        kinds = ["extra"] if extra else [] if action == "strike back" else ["normal"]
        kinds += [] if action == "strike back" else ["any"]
        kinds += ["melee"] if action in ("fight", "strike back") else []
        kinds += ["fire"] if action in ("fire", "suppress", "throw", "breach") else []
        for tally in (self.this_phase, self.this_turn):
            tally.update((unit, kind) for kind in kinds)
        assert not (extra and action in ("move", "drive"))
        assert max(self.this_phase[unit, kind] for kind in ("normal", "extra", "melee")) <= 1
        assert self.this_turn[unit, "extra"] <= self.extras(unit)
        assert not (self.this_turn[unit, "melee"] and self.this_turn[unit, "fire"])
        if "melee" in kinds and self.this_turn[unit, "melee"] > 1:
            assert extra or (self.rounds and action == "fight")


def rounds_on_the_table(state):
    people = *state.characters.values(), *state.hidden.values()
    guns = [gun for one in people for gun in (one.gun, *one.spare_guns)]
    guns += [gun for each in state.vehicles.values() for gun in each.guns] + [
        each.weapon for each in state.loose.values()
    ]
    return sum(gun.rounds for gun in guns if isinstance(gun, Gun))


def rounds_are_accounted_for(before, events, after):
    """Rounds spent are the rounds missing from magazines, wherever the guns have got to."""
    if not any(isinstance(each, e.Arrived) or getattr(each, "done", False) for each in events):
        spent = sum(each.rounds for each in events if isinstance(each, e.Shot | e.Suppressed))
        spent += sum(isinstance(each, e.DoorShot | e.SceneryShot) for each in events)
        assert rounds_on_the_table(before) - rounds_on_the_table(after) == spent


def bases_are_clear(before, events, state):
    if not any(
        hasattr(event, "path")
        or hasattr(event, "to")
        or isinstance(event, e.Arrived | e.DoorChanged | e.Spun)
        for event in events
    ):
        return
    for unit in state.units:
        on_roof = unit.kind == "pedestrian" and state.on_roof(unit)
        assert state.board.holds(unit.base)
        assert not state.board.obstacle_under(unit.base, on_roof)
        assert not on_roof or state.board.roofs_hold(unit.base)
    assert not any(overlaps(a.base, b.base) for a, b in combinations(state.units, 2))


# Scenario, sequence, rule set, and how many games.
GAMES = [
    ("duel", None, "standard", 20),
    ("highway", None, "standard", 20),
    ("alley", None, "standard", 20),
    ("standoff", None, "standard", 20),
    ("flats", None, "standard", 6),
    ("market", None, "standard", 6),
    ("depot", None, "standard", 6),
    ("roadblock", None, "standard", 4),
    ("extraction", None, "standard", 4),
    ("race", None, "standard", 4),
    ("standoff", "phases", "standard", 4),
    ("alley", "firefight", "standard", 4),
    ("market", "firefight", "standard", 4),
    ("depot", "firefight", "standard", 4),
    ("highway", None, "book", 6),
    ("market", None, "book", 4),
    ("standoff", None, "book", 6),
    ("highway", None, "1.0", 10),
    ("alley", None, "1.0", 10),
    ("standoff", None, "1.0", 10),
]


@pytest.mark.parametrize(("name", "sequence", "rules", "games"), GAMES)
def test_random_games_end_within_the_rules(name, sequence, rules, games):
    """The last game is the veteran's, whose routes and charges are longer than any that chance would give."""
    for seed in range(games + 1):
        table, checks = shipped(name, sequence, rules=rules), (rounds_are_accounted_for, bases_are_clear)
        match = random_game(table, seed, *checks, maker=RandomBot if seed < games else Veteran)
        audit, events = Audit(match.scenario), events_of(match)
        for event in events:
            audit.check(event)
        assert [type(event) for event in events].index(e.Ended) == len(events) - 1
        assert match.ended.turn <= match.scenario.turn_limit
        told = list(Reporter(match.scenario).tell(events))
        assert told[-1].text.startswith((match.ended.winner or "a draw").capitalize())


@pytest.mark.parametrize(("name", "sequence", "rules"), [game[:3] for game in GAMES])
def test_every_option_is_legal_and_the_record_opens_and_verifies(name, sequence, rules, tmp_path):
    match, bot = Match.start(shipped(name, sequence, rules=rules), 1), RandomBot(1)
    while options := match.options():
        assert len(set(options)) == len(options)
        for option in options:
            match.preview(option)  # raises if it is illegal
        match.play(bot.choose(match))
    assert match.ended
    record = read_record(Recorder(match, tmp_path, name).save())
    assert (verify(record), record.open().state) == (None, match.state)


# What the shipped maps allow but random play seldom comes to: a Med Tech beside the fallen, a Techie beside
# a broken part or gun, a Rocker's friend stunned, a Fixer and a marker,
# a bike under a car or beside an enemy, cars abreast, and room for a bootlegger.
REHEARSALS = [
    scenario(
        red("a", "techie", 10), FAR_AWAY, finds=(Find("pistol", cm(10, 51), broken=True),), turn_limit=3
    ),
    scenario(red("a", "fixer", 10), hidden(blue("b", "dummy", 60)), turn_limit=1),
    scenario(red("a", "medic", 10), red("b", "frail", 11.7), blue("c", "gambler", 18), knockouts=True),
    scenario(
        replace(red("a", "van", 20), crew=("techie",)),
        blue("c", "gun_car", 50, heading=12),
        turn_limit=3,
    ),
    scenario(red("a", "rocker", 10), red("b", "dummy", 22), blue("c", "bomber", 34), turn_limit=2),
    scenario(red("a", "car", 20, mph=60), blue("b", "bike", 30, heading=12, mph=20), turn_limit=1),
    scenario(red("a", "bike", 20, mph=60), blue("b", "dummy", 26, 52), turn_limit=1),
    scenario(red("a", "car", 20, mph=40), blue("b", "car", 20, 54.6, mph=40), turn_limit=1),
    scenario(red("a", "car", 100, mph=60), FAR_AWAY, turn_limit=2),
]


def test_the_bot_reaches_every_command_order_ability_manoeuvre_and_event():
    unseen = {
        *c.Command.__subclasses__(),
        *e.Event.__subclasses__(),
        *get_args(c.Ability),
        *get_args(Manoeuvre),
        *get_args(c.OrderKind),
    }
    unseen -= {c.Undo, e.Undone}  # no way forward, so never among the options
    unseen -= {e.RigFailed, e.PartFailed}  # these take no choice, only more turns than most games last
    unseen -= {e.GuardRolled}  # only crews have the upgrades; passenger-cage.case reaches it
    unseen -= {e.Escaped, e.ItemTaken, e.ItemDropped}  # these take purpose; the golden records have them
    unseen -= {c.Concede, e.Conceded, e.Withdrew}  # the random bot never gives up
    unseen -= {e.Shown, e.Removed, e.Departed, e.Awarded, e.EnteredZone}  # only a map's triggers do these
    tables = [*map(shipped, ["depot", "market", "standoff", "highway", "flats"]), *REHEARSALS * 8]
    for seed, table in zip(range(1000), cycle(tables)):
        match = random_game(table, seed)
        unseen -= {type(step.command) for step in match.steps} | set(map(type, events_of(match)))
        unseen -= {
            getattr(each, field, None) for each in events_of(match) for field in ("ability", "manoeuvre")
        }
        unseen -= {each.given.order for each in events_of(match) if isinstance(each, e.Ordered)}
        if not unseen:
            break
    assert not unseen
