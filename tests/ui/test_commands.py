"""That every command can be given in the window, and that the window keeps the markers' secret."""

from itertools import cycle
from typing import get_args

import pygame
import pytest

from game.board.terrain import Ladder
from game.bots.random_bot import RandomBot
from game.content import load_scenario
from game.content.shipped import shipped_maps
from game.engine import Match
from game.engine import commands as c
from game.engine.scenario.model import Decoy
from game.records import Recorder
from game.rules.driving import Manoeuvre
from game.ui.app import App
from game.ui.session.game_session import GameSession
from tests.bots.test_random_games import REHEARSALS
from tests.table import FAR_AWAY, blue, building, cm, door, hidden, red, wall
from tests.ui.hands import click, first_release, labels, move, pixel_of, play, press, seat_people, settle, sit
from tests.ui.mouse import clicks_for


def kind_of(command):
    if isinstance(command, c.Drive):
        return command.manoeuvre or (
            "dual" if command.and_fire else None if abs(command.steer) > 45 else c.Drive
        )
    if isinstance(command, c.Fire) and (command.mount == "hand" or "-driver" in command.target):
        return "crew" if "-driver" in command.target else "window"
    if isinstance(command, c.Fire):
        return "burst" if command.burst else "called" if command.location else c.Fire
    if isinstance(command, c.FullAuto):
        return "shared" if command.targets[1:] else c.FullAuto
    if isinstance(command, c.GiveOrder):
        return command.order
    return command.ability if isinstance(command, c.UseAbility) else type(command)


def moments_that_offer(kinds):
    """For each kind of command, a game of the shipped scenarios up to where it can be given."""
    tables = [*map(first_release, ["depot", "market", "standoff", "highway", "flats"])]
    tables += [each for each in REHEARSALS if not each.catalogue.figures.orders_stand]
    for seed, scenario in zip(range(200), cycle(tables)):
        match, bot = Match.start(scenario, seed), RandomBot(seed)
        while match.pending and kinds:
            # The mouse cannot tell a fight from a shot at an enemy in contact; the target list can.
            fighting = any(isinstance(option, c.Fight) for option in match.options())
            for option in match.options():
                if kind_of(option) in kinds and not (fighting and kind_of(option) is c.Fire):
                    kinds.remove(kind_of(option))
                    copy = Match(scenario, seed)
                    for step in match.steps:
                        copy.apply_step(step)
                    yield copy, option
            match.play(bot.choose(match))
        if not kinds:
            return


def test_every_command_and_ability_can_be_given_by_mouse(drive, tmp_path):
    kinds = {*c.Command.__subclasses__(), *get_args(c.Ability), "burst", "called", "shared"}
    kinds |= {*get_args(Manoeuvre), "dual", "crew", "window"}
    kinds |= set(get_args(c.SimpleOrder))
    kinds -= {c.OrderGroup, c.AskAlways, c.Concede}  # in test_orders.py, with the lasting orders
    kinds -= {c.ShootScenery}  # in test_story.py
    kinds -= {c.UseAbility, c.GiveOrder, c.Wake, c.Undo, "run"}  # the last three have their own tests

    def script(app):
        for match, command in moments_that_offer(kinds):
            app.show(GameSession(match, Recorder(match, tmp_path, "test"), None))
            yield move((0, 0))
            for pixel, button in clicks_for(app, command):
                yield move(pixel)
                yield click(pixel, button)
            given = match.steps[-1].command
            assert given == command or (type(given) is type(command) is c.Walk)

    drive(App(), script)
    assert not kinds


@pytest.mark.parametrize("name", sorted({*shipped_maps()} - {"gridlock"}))  # which takes a minute
def test_the_table_follows_a_random_game_of_each_scenario_to_its_result(drive, name):
    def script(app):
        table, bot = app.screen, RandomBot(3)
        while table.session.match.pending:
            is_long = table.session.match.commands > 60
            table.play((is_long and table.session.concession) or bot.choose(table.session.match))
            if table.session.match.commands % 5 == 0:
                yield move(pixel_of(app, table.decision.unit.id) if table.decision else (0, 0))
        yield from settle()
        assert "Rematch" in labels(app)

    drive(App(session=GameSession.start(load_scenario(name), None, {}, 3)), script)


def space():
    return [pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE)]


def on_table(app, x, y):
    return tuple(map(round, app.screen.camera.pixel(cm(x, y))))


def test_doors_and_ladders_answer_to_a_click_on_them(drive, tmp_path):
    def script(app):
        match = app.screen.session.match
        yield from settle()
        yield click(on_table(app, 20, 55))
        assert match.steps[-1].command == c.Climb("a", 0)
        while (match.pending.unit, match.pending.decision) != ("b", "act"):
            yield space()
        yield from settle()
        yield click(on_table(app, 12.2, 50))
        assert match.steps[-1].command == c.ShootDoor("b", "door")

    session = sit(
        tmp_path,
        *(red("a", "sprinter", 17, 55), red("b", "shave", 10), FAR_AWAY),
        obstacles=[building(20, 40, 40, 60)],
        ladders=(Ladder(wall(19, 54.5, 21, 55.5).shape),),
        doors=(door(12, 48, 52, lock=7, locked=True),),
    )
    drive(App(session=session), script)


def test_an_idle_character_can_stay_and_be_asked_to_act(drive, tmp_path):
    def script(app):
        yield []
        yield press(app, "Stay, and be asked")
        yield space()
        yield press(app, "Go prone")
        assert app.screen.session.state.characters["a"].prone

    drive(App(session=sit(tmp_path, red("a", "sprinter", 10), FAR_AWAY)), script)


def test_the_screen_is_the_same_whichever_marker_is_real_until_its_owner_peeks(drive, tmp_path):
    def screens(real, decoy):
        seen = []

        def script(app):
            for _ in range(6):
                for marker in ("marker-a", "marker-b"):
                    yield from settle()
                    yield move(pixel_of(app, marker))
                    seen.append(pygame.image.tobytes(app.canvas.surface, "RGB"))
                yield space()
            while not any("peek" in label for label in labels(app)):
                yield space()
            yield [pygame.Event(pygame.KEYDOWN, key=pygame.K_p)]
            seen.append(pygame.image.tobytes(app.canvas.surface, "RGB"))

        units = red("a", "bomber", 10), hidden(blue("b", "wired", *real))
        drive(App(session=sit(tmp_path, *units, decoys=(Decoy("blue", cm(*decoy)),))), script)
        return seen

    first, second = screens((20, 46), (22, 55)), screens((22, 55), (20, 46))
    assert [a == b for a, b in zip(first, second, strict=True)] == [True] * 12 + [False]


@pytest.mark.parametrize(("title", "offered"), [("Alley", True), ("Highway", False)])
def test_the_menu_offers_a_firefight_where_one_can_be_played(drive, title, offered):
    def script(app):
        yield []
        yield press(app, "New game")
        yield press(app, title)
        assert ("Firefight" in labels(app)) == offered
        if offered:
            yield press(app, "Firefight")
            yield from seat_people(app)
            yield from play(app)
            assert "Pass round" in labels(app)

    drive(App(), script)
