"""A season by mouse."""

import pygame
from msgspec.structs import replace

from game.engine.commands import Concede
from game.season.facts import Showing
from game.season.folder import SeasonFolder
from game.season.games import faults_in
from game.season.shelf import known_seasons, seasons_folder
from game.ui.app import App
from game.ui.screens.table import Table
from game.ui.season.screen import SeasonScreen
from tests.season.league import header, result, rolling
from tests.ui.conftest import desktop, run_with  # noqa: F401
from tests.ui.hands import key, labels, press, settle

SIZE = (1280, 720)


def clicks(app, *names):
    for name in names:
        yield []
        yield press(app, name)
        yield []


def test_three_clicks_start_a_season_from_a_shipped_crew(monkeypatch):
    jobs = header().jobs
    monkeypatch.setattr("game.season.founding._jobs", lambda *_: jobs)
    run_with(App(SIZE), lambda app: clicks(app, "Season", "Night Watch", "Start the season"))
    (path,) = known_seasons()
    mine, rival = SeasonFolder(path).season.teams.values()
    assert (mine.name, mine.is_bot, rival.is_bot) == ("Night Watch", False, True)


def test_continue_takes_a_season_through_its_aftermath_and_shop_to_its_end():
    season = rolling({"Ann": 1, "Mule": 5}, rounds=1)
    folder = SeasonFolder.create(seasons_folder() / "mine", season.header)
    showings = Showing("Ann", fell=True), Showing("Bo", downed=("X",) * 3)
    folder.add(*result(season, "Reds", *showings, wrecks=("Mule",)))

    def script(app):
        yield from clicks(app, "Continue the season")
        yield from settle()
        yield from clicks(app, "Mend all for $18,000", "Advance Bo", "Family +3", "Take a piece", "Sell the")
        yield from clicks(app, "Move on", "Move on", "See Reds", "Bo", "Games", "Shop for Reds")
        yield from clicks(
            app, "Swap Arasaka Minami 10", "Rifles", "Militech Ronin", "Bo", "Career", "Done", "Next game"
        )
        yield from clicks(app, "Take The Lot as West", "Bench Bo", "Play", "Next side", "Play")
        assert isinstance(app.screen, Table)
        app.screen.play(Concede("west"))
        yield from settle()
        yield from clicks(app, "Back to the season", "Move on", "Move on")
        assert isinstance(app.screen, SeasonScreen)
        assert "Honours" in labels(app)
        yield from clicks(app, "Games", "Watch round-2")
        yield key(pygame.K_ESCAPE)
        yield []
        assert isinstance(app.screen, SeasonScreen)

    run_with(App(SIZE), script)
    folder = SeasonFolder(folder.path)
    reds = folder.season.teams["Reds"]
    assert (folder.season.champion.name, reds.member("Bo").level, len(reds.crew.characters)) == ("Reds", 3, 3)
    assert folder.season.teams["Blues"].careers["Bo"].games == 1  # it was benched
    assert reds.money == 29_000 + 2 * (50_000 + 2000) - 18_000 - 28_000
    assert ["none.jsonl" in fault for fault in faults_in(folder)] == [True]  # the first game was made up


def test_a_burial_asks_first(tmp_path):
    season = rolling({"Ann": 1})
    folder = SeasonFolder.create(tmp_path, season.header)
    folder.add(*result(season, "Blues", Showing("Ann", fell=True)))

    def script(app):
        app.show(SeasonScreen(app, folder))
        yield from clicks(app, "Bury 1", "Mend all, and move on")

    run_with(App(SIZE), script)
    reds = folder.season.teams["Reds"]
    assert (reds.careers["Ann"].status, reds.aftermath) == ("serving", None)


def test_the_bots_of_a_season_play_their_own_game_in_the_window(tmp_path):
    usual = header(crews=3, bots=True, first_limit=71_000)
    entrants = *usual.entrants[:2], replace(usual.entrants[2], is_bot=False)
    jobs = tuple(replace(job, scenario=replace(job.scenario, turn_limit=1)) for job in usual.jobs)
    folder = SeasonFolder.create(tmp_path, replace(usual, entrants=entrants, jobs=jobs))

    def script(app):
        app.show(SeasonScreen(app, folder))
        yield from clicks(app, "Let the bots play")
        while folder.season.is_playing:
            yield []

    run_with(App(SIZE), script)
    assert (folder.season.fixtures, folder.season.unsettled) == ((("Reds", "Greens"),), [])
