"""A season's rules, on made-up results. Each crew starts worth $71,000, with $29,000."""

from functools import reduce

import pytest
from msgspec.structs import replace

from game.content.crews.editing import changed, joined
from game.rules.costs import cost_of
from game.season.facts import Advanced, Began, Benched, Mended, Picked, Salvaged, Settled, Shopped, Showing
from game.season.honours import honours, the_dead
from game.season.lineups import line_ups, scenario_for
from game.season.manager import bots_business
from game.season.mending import mend_all
from game.season.progress import after
from game.season.state import RefusedError
from tests.season.league import person, pick, play, result, rolling, settle, start


def fell(name, **more):
    return Showing(name, fell=True, **more)


def reds(season):
    return season.teams["Reds"]


def names(crew):
    return [one.name for one in crew.everyone]


def refuses(season, fact, why):
    with pytest.raises(RefusedError, match=why):
        after(season, fact)


def test_five_rounds_and_a_final_that_counts_double():
    season, limits = start(), []
    for winner in ("Reds", "Reds", None, "Reds", "Blues", "Blues"):
        assert season.champion is None
        limits.append(season.limit)
        season = settle(play(season, winner))
    assert limits == [100_000, 120_000, 140_000, 160_000, 180_000, 200_000]
    assert [team.points for team in season.teams.values()] == [3 + 3 + 1 + 3, 1 + 3 + 6]
    assert season.champion.name == "Blues"  # level on points, so the final decides
    assert reds(season).money == 29_000 + 6 * 40_000 + 3 * (10_000 + 2000)  # it sold three guns as salvage
    refuses(season, Benched("Reds", ()), "over")


@pytest.mark.parametrize(("crews", "games", "points"), [(3, 6, [5, 7, 7]), (4, 12, [7, 7, 7, 7])])
def test_more_crews_all_meet_and_one_that_sits_out_has_a_draw(crews, games, points):
    season = start(crews=crews)
    while not season.has_ended:
        season = settle(play(season, None))
    assert len(season.games) == games
    assert len({frozenset(game.crews.values()) for game in season.games}) == crews * (crews - 1) // 2
    assert sorted(team.points for team in season.teams.values()) == points


def test_the_lower_crew_picks_one_of_two_jobs_and_the_final_has_even_ones():
    season = settle(play(start(maps=("lot", "depot", "market")), "Reds"))
    assert len(season.offered) == 2
    (other,) = {0, 1, 2} - {*season.offered}
    refuses(season, replace(pick(season), crew="Reds"), "for Blues to pick")
    refuses(season, Picked("Blues", other, season.header.jobs[other].scenario.sides[0]), "not on offer")
    refuses(season, Began(), "no game is ready")
    assert replace(season, round=6).offered == [0]


@pytest.mark.parametrize(
    ("face", "has_med_tech", "fate"),
    [
        (1, False, "dead"),
        (2, False, "scarred"),
        (3, False, "misses"),
        (4, False, "well"),
        (1, True, "scarred"),
        (3, True, "well"),
    ],
)
def test_the_fallen_roll_a_d6(face, has_med_tech, fate):
    team = reds(play(rolling({"Bo": face}), "Blues", fell("Bo"), has_med_tech=has_med_tech))
    assert [(each.roll, each.fate) for each in team.aftermath.casualties if each.roll] == [(face, fate)]
    assert len(team.member("Bo").traits) == (fate == "scarred")


def test_other_rolls_than_the_seed_s_are_refused():
    season = rolling({"Bo": 1})
    *before, played = result(season, "Blues", fell("Bo"))
    refuses(reduce(after, before, season), replace(played, rolls={"Reds": {"Bo": 6}, "Blues": {}}), "seed")


def test_one_who_is_laid_up_misses_one_game_and_a_hired_gun_makes_up_the_difference():
    season = settle(play(rolling({"Ann": 3}), "Blues", fell("Ann")))
    fielded = line_ups(season)["Reds"]
    assert (names(fielded.crew), fielded.value) == (["Bo", "Cy", "Hired gun", "Mule"], 59_000)
    assert (fielded.crew.vehicles[0].seats, line_ups(season)["Blues"].hired) == (("Bo",), ())
    assert "Ann" in names(line_ups(settle(play(season, None)))["Reds"].crew)


def test_one_button_mends_all_and_the_clinic_has_one_bed():
    season = rolling({"Ann": 1, "Bo": 1, "Mule": 4})
    fallen = fell("Ann"), fell("Bo", downed=("X",), severed=("left_leg",))
    season = play(season, "Blues", *fallen, wrecks=("Mule",))
    assert season.value_of(reds(season)) == 71_000 - 3000
    refuses(after(season, Mended("Reds", "Bo", "clinic")), Mended("Reds", "Ann", "clinic"), "not on offer")
    season = settle(reduce(after, mend_all(season, reds(season)), season))
    team = reds(season)
    assert team.money == 69_000 - 15_000 - 5000 - 3000 - 2000
    heir = team.crew.characters[0]
    assert (heir.guns, team.crew.vehicles[0].seats, team.wrecks) == (("minami_10",), (heir.name,), ())
    assert [career.member.name for _, career in the_dead(season)] == ["Ann"]
    limb, scar = team.member("Bo").traits
    assert (limb.name, scar in season.terms.scars) == ("Cyber left leg", True)
    profiles = scenario_for(after(season, pick(season))).catalogue.profiles.values()
    assert (limb, scar) in [each.traits for each in profiles]


def test_the_gear_of_the_buried_is_kept_as_money():
    team = reds(settle(play(rolling({"Bo": 1}), "Blues", fell("Bo"))))
    assert (names(team.crew), team.money) == (["Ann", "Cy", "Mule"], 69_000 + 2000)


def test_a_wreck_may_lose_a_fitting_and_stays_at_home_until_it_is_paid_for():
    season = settle(play(rolling({"Mule": 1}), "Blues", wrecks=("Mule",)))
    crew = reds(season).crew
    assert (crew.vehicles[0].weapons, line_ups(season)["Reds"].absent) == ({}, {"Mule": "wrecked"})
    sold = after(season, Shopped("Reds", changed(crew, crew.vehicles[0], None)))
    assert reds(sold).money == 69_000 + 30_000 - 3000
    renamed = after(
        season, Shopped("Reds", changed(crew, crew.vehicles[0], replace(crew.vehicles[0], name="New")))
    )
    assert (reds(renamed).money, reds(renamed).wrecks) == (69_000 - 3000, ())


def test_the_winner_takes_one_piece_of_salvage():
    season = play(rolling({"Mule": 6, "Bo": 6}), "Blues", fell("Bo"), wrecks=("Mule",))
    refuses(season, Salvaged("Reds", "minami_10", True), "no 'minami_10' to salvage")
    season = after(season, Salvaged("Blues", "machine_gun", True))
    assert [season.value_of(team) for team in season.teams.values()] == [68_000, 76_000]
    refuses(season, Salvaged("Blues", "minami_10", True), "to salvage")


@pytest.mark.parametrize(
    ("gain", "specialism", "price"), [("level", None, 1500), ("hit", None, 300), ("specialism", "smg", 1500)]
)
def test_experience_buys_an_advance_which_raises_the_price(gain, specialism, price):
    season = play(start(), "Reds", Showing("Ann", downed=("X", "Y"), scored=True))
    refuses(season, Advanced("Reds", "Bo", gain, specialism), "not earned")
    season = after(season, Advanced("Reds", "Ann", gain, specialism))
    assert cost_of(reds(season).member("Ann"), season.shop) == 12_000 + price
    refuses(season, Advanced("Reds", "Ann", gain, specialism), "not earned")
    assert next(honours(season))[2:] == (reds(season).member("Ann"), "2 kills")


def test_the_shop_keeps_within_the_money_and_changes_only_the_gear_of_those_who_have_played():
    season = settle(play(start(), None))
    crew, bo = reds(season).crew, reds(season).member("Bo")

    def roster(**changes):
        return Shopped("Reds", changed(crew, bo, replace(bo, **changes)))

    assert reds(after(season, roster(guns=("ronin",)))).money == 69_000 - 28_000
    refuses(season, roster(guns=("ronin",) * 3), "19,000 less")
    refuses(season, roster(hits=9), "only its gear")
    refuses(season, roster(guns=("railgun",)), "not in the season's catalogue")
    refuses(season, Shopped("Reds", joined(crew, person("Di", level=5))), "no experience")
    dismissed = after(season, Shopped("Reds", changed(crew, bo, None)))
    assert reds(dismissed).money == 69_000 + 2000
    assert after(dismissed, Shopped("Reds", crew)).teams["Reds"].money == 69_000
    refuses(reduce(after, [pick(season), Began()], season), roster(guns=()), "middle of a game")


def test_a_crew_over_the_limit_leaves_somebody_at_home_and_may_choose_whom():
    season = settle(play(start(limit_rise=0), None))
    crew = reduce(joined, [person("Di"), person("Ed"), person("Flo", guns=())], reds(season).crew)
    season = after(season, Shopped("Reds", crew))
    assert (line_ups(season)["Reds"].absent, line_ups(season)["Reds"].value) == (
        {"Flo": "over the limit"},
        95_000,
    )
    assert line_ups(after(season, Benched("Reds", ("Cy",))))["Reds"].absent == {"Cy": "benched"}


def test_a_bot_mends_advances_refits_hires_and_picks():
    season = rolling({"Bo": 1, "Mule": 1}, bots=True)
    season = play(season, "Blues", Showing("Cy", downed=("X",) * 3), fell("Bo"), wrecks=("Mule",))
    season = reduce(after, bots_business(season), season)
    team = reds(season)
    assert (team.careers["Bo"].status, team.member("Cy").learned, team.wrecks) == ("serving", ("smg",), ())
    assert team.crew.vehicles[0].weapons["hood"].weapon == "machine_gun"
    assert len(team.crew.characters) > 3
    assert season.value_of(team) <= 120_000
    assert (season.picked.crew, bots_business(season)) == ("Reds", [])
    refuses(season, Settled("Reds"), "no aftermath")
