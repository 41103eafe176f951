"""Saving, loading, undoing and watching, in the window."""

import pygame

from game.bots.random_bot import RandomBot
from game.engine import commands as c
from game.engine.core.options import default_command
from game.records import read_record, verify
from game.ui.app import App
from game.ui.session.game_session import GameSession
from game.ui.session.replay_session import ReplaySession
from tests.keen import keen_choice
from tests.ui.hands import click, key, labels, plain_game, press, settle, typing


def played(commands, bots=()):
    session = GameSession.begin("alley", 1, bots)
    for _ in range(commands):
        session.play(RandomBot(1).choose(session.match))
    return session


def test_a_named_save_is_replaced_only_on_request_and_loading_leaves_it_as_it_is(drive, home):
    saves = home / "saves"

    def save_as(app, name):
        yield press(app, "Menu")
        yield press(app, "Save as")
        yield typing(name)
        yield key(pygame.K_RETURN)

    def script(app):
        yield []
        yield from save_as(app, "Zoë's run")
        first, state = (saves / "Zoë's run.jsonl").read_bytes(), app.screen.session.state
        yield key(pygame.K_SPACE)
        yield from save_as(app, "ZOË'S RUN")
        yield press(app, "Keep both")
        assert sorted(path.name for path in saves.iterdir()) == ["Zoë's run-2.jsonl", "Zoë's run.jsonl"]
        yield key(pygame.K_SPACE)
        yield from save_as(app, "Zoë's run-2")
        yield press(app, "Replace it")
        assert read_record(saves / "Zoë's run-2.jsonl").open().commands == 12
        (saves / "Zoë's run-2.jsonl").write_text("spoilt")
        yield press(app, "Menu")
        yield press(app, "Load")
        yield press(app, "Play on")
        assert app.screen.session.state == state
        yield key(pygame.K_SPACE)
        assert (saves / "Zoë's run.jsonl").read_bytes() == first
        assert read_record(home / "records" / "Zoë's run.jsonl").open().commands == 11

    drive(App(session=played(10)), script)


def test_a_resumed_game_keeps_its_bots_unless_others_are_named():
    path = played(3, ["gangers"]).recorder.path
    assert [[*GameSession.resume(path, bots).bots] for bots in ([], ["runners"], ["none"])] == [
        ["gangers"],
        ["runners"],
        [],
    ]


def test_a_torn_record_is_said_to_be_so():
    path = played(3).recorder.path
    path.write_bytes(path.read_bytes()[:-9])
    assert "line 5 was cut short" in GameSession.resume(path).notices[0]


def test_undo_takes_back_the_move_and_its_lines_of_the_log(drive):
    def script(app):
        session = app.screen.session
        yield []
        before = session.state, list(session.history.entries)
        assert "Undo" not in labels(app)
        x, y = app.screen.camera.pixel(app.screen.decision.unit.position)
        yield click((x - 40, y))
        assert session.state != before[0]
        yield press(app, "Undo")
        assert (session.state, session.history.entries) == before
        assert read_record(session.recorder.path).lines[-1].step.command == c.Undo()

    drive(App(session=played(0)), script)


def test_undo_against_a_bot_goes_back_to_the_persons_own_command():
    session = played(0, ["gangers"])
    while session.bot_to_play:
        session.play(default_command(session.match.pending))
    while not session.bot_to_play:
        before = session.state
        session.play(default_command(session.match.pending))
    session.play(default_command(session.match.pending))
    session.play(c.Undo())
    assert session.state == before


def test_watching_plays_pauses_steps_scrubs_and_plays_on_into_a_new_record(drive, home):
    session = plain_game("alley")
    for _ in range(40):  # moves and shots, which take time to show
        session.play(keen_choice(session.match))
    original, replay = session.recorder.path.read_bytes(), ReplaySession(session.match, session.art, None)

    def steps_in_a_moment(app):
        before = replay.place
        yield from [[]] * 12
        return replay.place - before

    def script(app):
        usual = yield from steps_in_a_moment(app)
        yield press(app, "4")
        app.screen.go_to(0, pause=False)  # steps differ in length, so the same ones are timed
        assert (yield from steps_in_a_moment(app)) > usual > 0
        yield press(app, "Pause")
        assert (yield from steps_in_a_moment(app)) == 0
        place = replay.place
        yield press(app, "Back")
        yield from [key(pygame.K_LEFT), press(app, "Step")]
        assert replay.place == place - 1
        yield click((20 + 900 // 4, 650))  # a quarter of the way along the timeline
        assert replay.place == 10
        yield press(app, "Play on from here")
        yield from [key(pygame.K_SPACE), *settle()]
        new = read_record(app.screen.session.recorder.path)
        assert [line.hash for line in new.lines[:-1]] == [
            line.hash for line in read_record(session.recorder.path).lines[:11]
        ]
        assert verify(new) is None

    drive(App(session=replay), script, watching=True)
    assert session.recorder.path.read_bytes() == original
