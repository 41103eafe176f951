"""What helps a newcomer to pick a game, begin it and build a crew for it."""

import pytest
from msgspec.structs import replace

from game.bots import BOTS
from game.bots.tactics import deployed_by
from game.content.catalogue import shipped_catalogue
from game.content.crews.files import own_crews, read_crew, shipped_crews
from game.content.crews.shelf import CrewFile
from game.content.shipped import shipped_maps
from game.engine import commands as c
from game.records.lines import Player
from game.rules.crews import Crew, Member
from game.rules.limits import broken_limits
from game.ui.app import App
from game.ui.builder.cautions import cautions_of, crew_cautions, lopsidedness
from game.ui.builder.stock import ready_made_characters, ready_made_vehicles
from game.ui.screens.briefing import Briefing
from game.ui.screens.picker import simple_to_large
from game.ui.screens.scenario_card import ScenarioCard
from game.ui.session.game_session import GameSession
from game.ui.shell.progress import load_progress, note_lesson, progress_file
from tests.ui.hands import first_release, labels, press, settle

SHOP = shipped_catalogue()
BARE = Member("Bo", action=10, wits=8, ego=6, hits=10, role="solo")


def card(name, rules=None):
    return ScenarioCard(shipped_maps(rules)[name], True, rules)


def concede(session, side):
    while session.match.pending.side != side:
        session.play(c.PassPhase(session.match.pending.side))
    session.play(c.Concede(side))


def test_a_win_is_ticked_and_the_result_leads_to_the_next_scenario(drive):
    def script(app):
        yield []
        yield from (press(app, label) for label in ("New game", "Play"))
        assert isinstance(app.screen, Briefing)
        session = app.screens[0].session
        assert session.match.commands == 0
        concede(session, "oranges")
        app.show(session)
        yield from settle()
        assert labels(app)[0].startswith("Next: ")
        yield press(app, "Next")
        duel, following = app.screen.cards[:2]
        assert (duel.beaten, following.beaten, app.screen.chosen) == ({"ganger"}, set(), following)
        assert duel.players["oranges"].bot == "veteran"

    drive(App(), script)


@pytest.mark.parametrize("players", [{"oranges": Player(bot="ganger")}, {}])
def test_losing_to_a_bot_or_beating_a_person_earns_no_tick(players):
    duel = card("duel")
    concede(GameSession.start(duel.scenario, duel.art, players, 1), "blues")
    assert not load_progress().wins


def test_damaged_progress_counts_for_nothing_and_is_kept(home):
    home.mkdir()
    progress_file().write_text("{oops")
    assert not load_progress().lessons
    assert (note_lesson("ram"), load_progress().lessons) == ("", {"ram"})
    assert (home / "progress-damaged.json").read_text() == "{oops"


def test_a_scenario_says_who_fights_and_the_first_release_begins_with_its_simplest():
    assert [card(name, "1.0").forces for name in ("standoff", "race")] == ["On foot", "Cars"]
    assert [each.stem for each in simple_to_large("1.0")][::10] == ["standoff", "gridlock"]


def test_a_bot_sets_out_its_own_units_and_a_rematch_leaves_them_there():
    scenario = first_release("alley")
    side = scenario.sides[1]
    session = GameSession.start(scenario, None, {side: Player(bot="veteran")}, 1)
    set_out = deployed_by({side: BOTS["veteran"](0)}, scenario).units
    assert session.match.scenario.units == session.rematch().match.scenario.units == set_out != scenario.units


def test_ready_made_figures_and_vehicles_make_a_legal_crew(drive):
    def script(app):
        yield []
        for label in ("Crews", "New crew", "Add character", "Gunslinger", "Add vehicle", "Renegade"):
            yield from [press(app, label), []]

    drive(App(), script)
    crew = read_crew(own_crews()[0], SHOP)
    (gunslinger, driver), (car,) = crew.characters, crew.vehicles
    assert gunslinger.guns[0] == SHOP.profiles["gunslinger"].gun
    assert (car.seats, len(car.weapons)) == ((driver.name,), len(SHOP.vehicles["renegade"].mounts))
    assert not broken_limits(crew, SHOP)
    assert len(ready_made_characters(SHOP)) > 10
    assert {"interceptor", "renegade", "bike", "van"} <= {
        ride.chassis for ride, _ in ready_made_vehicles(SHOP)
    }


def test_slips_that_are_legal_get_a_caution():
    unarmed, unskilled = cautions_of(BARE, Crew("Mine", characters=(BARE,)), SHOP)
    assert "unarmed" in unarmed
    assert "9 points" in unskilled
    ready = replace(BARE, melee_weapon="knife", specialisms={"grit": 2, "running": 2, "close_combat": 2})
    (only,) = crew_cautions(Crew("Mine", characters=(ready,)), SHOP)
    assert "lopsided" in only
    assert not lopsidedness([(100, "A"), (150, "B")])


def test_new_game_warns_of_a_crew_that_is_outmatched():
    lot = card("lot")
    west, east = lot.scenario.sides
    for side, crew in zip((west, east), shipped_crews(), strict=False):
        lot.bring(side, crew)
    assert not lot.caution
    lot.bring(west, CrewFile.new(Crew("Loner", characters=(BARE,))).path)
    assert lot.caution.startswith("A lopsided match")
