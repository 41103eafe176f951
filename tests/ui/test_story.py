"""Triggers, scenery that breaks and dropped files, in the window. On the small map a pixel is 1/16 cm."""

import pygame

from game.content import load_scenario
from game.content.packs.packing import packed
from game.content.tiled import read_map
from game.engine import commands as c
from game.engine.core.options import default_command
from game.engine.events import SceneryShot
from game.ui.app import App
from game.ui.scene.changing_ground import GroundChanges
from game.ui.scene.ground import Ground
from game.ui.screens.crews import Crews
from game.ui.screens.replay import ReplayScreen
from game.ui.session.game_session import GameSession
from game.ui.tips.scenery import breaking, havoc_of
from tests.content.maps import write_map
from tests.content.test_story import thing, trigger, with_things
from tests.ui.hands import click, labels, move, press, settle

CREW = (
    'name = "Mine"\n[[characters]]\nname = "Vega"\nrole = "Solo"\naction = 6\nwits = 8\nego = 10\nhits = 10'
)


def barrel(number, x):
    place = f'x="{x}" y="150" width="16" height="16"'
    return thing(
        number, "cover", "Barrel", place, material="fuel_drum", height="low", explodes="true", blast_m=2
    )


def drop(path):
    return [pygame.Event(pygame.DROPFILE, file=str(path))]


def until_asked_to_act(table, unit):
    while not (table.decision.asked.unit == unit and table.decision.may_act):
        asked = table.decision.asked
        table.play(c.Wait(asked.unit) if asked.decision == "review" else default_command(asked))


def test_a_click_on_a_barrel_shoots_it_and_the_tip_tells_what_follows(drive, tmp_path):
    objective = thing(30, "objective", "Raid", side="red", kind="destroy", unit="#20")
    fence = thing(22, "cover", place='x="90" y="175" width="40" height="4"', material="fence", height="low")
    path = with_things(tmp_path, barrel(20, 90), barrel(21, 120), fence, objective)

    def script(app):
        table = app.screen
        until_asked_to_act(table, "zoë")
        table._dismiss_notices()
        yield from settle()
        pixel = tuple(map(round, table.camera.pixel((612, 988))))
        yield move(pixel)
        yield []
        assert app.canvas.tip.title.endswith("Fire at Barrel")
        assert {("Sets off", "Barrel"), ("Knocks down", "wooden fence")} <= set(app.canvas.tip.rows)
        yield click(pixel)
        assert any(isinstance(each, SceneryShot) for each in table.session.match.steps[-1].events)

    drive(App(session=GameSession.begin(path, 1)), script)


def test_a_chain_of_barrels_is_foreseen_as_far_as_it_goes(tmp_path):
    # A blast of 2 m reaches 2.67 cm. From a barrel's middle it is 1.4 cm to the next, and 3.9 cm to the last.
    path = with_things(tmp_path, *map(barrel, (20, 21, 22, 23), (200, 230, 260, 130)))
    state = GameSession.start(load_scenario(path), None, {}, 1).state
    first, second, third, _ = state.terrain.targets
    assert havoc_of(state, [breaking(first)]).exploding == [first, second, third]


def test_a_trigger_s_words_stay_until_they_are_put_away(drive, tmp_path):
    path = with_things(tmp_path, trigger(turn=1, say="&lt;b>{Run}&lt;/b>"))

    def script(app):
        yield from settle()
        assert app.screen.story.notices(app.screen.state) == ["<b>{Run}</b>"]
        assert labels(app).count("Dismiss the notice") == 2  # with the briefing
        yield press(app, "Dismiss the notice")
        assert "Dismiss the notice" not in labels(app)

    drive(App(session=GameSession.begin(path, 1)), script)


def test_a_picture_is_there_only_between_its_showing_and_its_removal(tmp_path):
    crate = '<object id="20" gid="2" x="224" y="192" width="32" height="32"/>'
    story = trigger(turn=2, show="#20") + trigger(11, turn=3, remove="#20")
    more = "</objectgroup>", f"{crate}{story}</objectgroup>"
    session = GameSession.begin(write_map(tmp_path, more, ('"int" value="40"', '"int" value="0"')), 1)
    match, ground, seen = session.match, Ground(session.match.scenario, session.art), {}
    changes = GroundChanges(ground)
    while match.state.turn not in seen or match.state.turn < 3:
        changes.follow(match.state)
        picture, _ = ground.paint(pygame.Rect(228, 164, 24, 24), 0)
        seen[match.state.turn] = pygame.image.tobytes(picture, "RGB")
        if match.state.turn < 3:
            match.play(default_command(match.pending))
    assert seen[1] == seen[3] != seen[2]


def test_dropped_files_are_added_or_opened_but_never_end_the_game_in_hand(drive, tmp_path):
    path = write_map(tmp_path / "map")
    pack, crew, junk = tmp_path / "gift.zip", tmp_path / "mine.toml", tmp_path / "junk.zip"
    pack.write_bytes(packed(read_map(path), "Gift"))
    crew.write_text(CREW)
    junk.write_text("no zip")

    def script(app):
        table = app.screen
        for each in (junk, pack):
            yield drop(each)
            assert app.screens[0] is table
        yield press(app, "Leave and open it")
        assert app.screen.chosen.scenario.title == "Gift"
        yield drop(crew)
        assert isinstance(app.screen, Crews)
        assert app.screen.chosen.name == "Mine"
        yield drop(table.session.recorder.path)
        assert isinstance(app.screen, ReplayScreen)

    drive(App(session=GameSession.begin(path, 1)), script)
