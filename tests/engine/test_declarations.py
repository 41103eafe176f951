"""A command or an event that is only half declared fails here, rather than doing nothing in a game."""

from dataclasses import replace as changed
from pathlib import Path

from msgspec.structs import replace

from game.bots import Seat, bot_seed
from game.engine import Match
from game.engine import commands as c
from game.engine import events as e
from game.engine.apply import apply
from game.engine.apply.handlers import HANDLERS, MAY_DECIDE
from game.engine.core.specs import SPECS
from game.engine.scenario.setup import set_up
from game.engine.turns.step import step
from game.records import read_record, verify
from game.rules.dice import Dice
from tests.table import FAR_AWAY, Game, blue, door, red, scenario, wall

GOLDEN = sorted((Path(__file__).parents[1] / "golden").glob("*.jsonl"))


def test_every_command_is_declared():
    assert set(SPECS) == set(c.Command.__subclasses__()) - {c.Undo}  # which only a Match can answer


def test_every_event_has_a_handler():
    assert set(HANDLERS) == set(e.Event.__subclasses__())


def places(state):
    people = [(one.position, one.status == "active", one.aboard) for one in state.characters.values()]
    return people, [(one.position, one.heading, one.wrecked, one.gone) for one in state.vehicles.values()]


def test_an_event_that_moves_or_removes_a_unit_has_the_objectives_judged():
    moving = set()
    for record in map(read_record, GOLDEN):
        match = record.table()
        for line in record.lines:
            state = match.state
            for event in line.step.events:
                before, state = places(state), apply(state, event)
                if places(state) != before:
                    moving.add(type(event))
            match.apply_step(line.step)
    # Bystanders count for nothing, and an escape comes of judging.
    assert moving - MAY_DECIDE == {e.Scattered, e.Fled, e.Escaped}


def test_who_is_asked_does_not_depend_on_what_is_offered(monkeypatch):
    def offers(state, unit):
        raise AssertionError("a record's course was read off the offers")

    for kind, spec in SPECS.items():
        monkeypatch.setitem(SPECS, kind, changed(spec, offers=offers))
    for path in GOLDEN[::3]:
        assert verify(read_record(path)) is None


def test_a_step_gives_the_same_twice_and_leaves_its_state_alone():
    table = scenario(red("a", "shave", 10), blue("b", "shave", 14))
    state, _ = step(set_up(table), None, Dice(1))
    command, copy = c.Wait(state.pending.unit), replace(state)
    assert step(state, command, Dice(1, 9)) == step(state, command, Dice(1, 9))
    assert state == copy


def test_a_door_leaves_the_rest_of_the_terrain_as_it_is_now():
    game = Game(
        red("a", "dummy", 10), FAR_AWAY, obstacles=(wall(30, 40, 31, 60),), doors=(door(11.5, 45, 55),)
    )
    smashed = replace(game.state, terrain=replace(game.state.terrain, obstacles=()))
    assert apply(smashed, e.DoorChanged("door", "opened")).board.obstacles == ()


def test_a_seat_holds_nothing_of_its_match_or_its_dice():
    match = Match.start(scenario(red("a", "shave", 10), blue("b", "shave", 14)), 123456789)
    seat = Seat(match)
    before = seat.options()
    assert not any(
        isinstance(each, Match | list | Dice) or each == match.seed for each in vars(seat).values()
    )
    match.play(c.PassTurn(seat.side))
    assert (seat.options(), seat.commands) == (before, 0)
    assert bot_seed(match.seed) != match.seed
