"""From one moment of a season to the next. Playing, loading and verifying all go through `after`."""

from typing import Literal

from msgspec.structs import replace

from game.rules.costs import cost_of
from game.rules.crews import same_name
from game.season import facts as f
from game.season.aftermath import rolls_for, salvage_from, with_aftermath
from game.season.lineups import line_up
from game.season.mending import mended, salvaged, settled
from game.season.state import Game, Pair, RefusedError, Season, Team
from game.season.trading import advanced, limits_broken, shopped
from game.text import dollars

_PAIRINGS = {  # by the number of crews, for each round in turn
    2: [[(0, 1)]],
    3: [[(0, 1)], [(0, 2)], [(1, 2)]],
    4: [[(0, 1), (2, 3)], [(0, 2), (1, 3)], [(0, 3), (1, 2)]],
}


def opening(header: f.Header) -> Season:
    """The season before any fact."""
    teams: dict[str, Team] = {}
    for entrant in header.entrants:
        crew, limit = entrant.crew, header.terms.first_limit
        if any(same_name(crew.name, other) for other in teams):
            raise RefusedError(f"two crews are called {crew.name}")
        if flaws := limits_broken(crew, header.shop):
            raise RefusedError(f"{crew.name}: {flaws[0]}")
        if (cost := cost_of(crew, header.shop)) > limit:
            raise RefusedError(
                f"{crew.name} costs {dollars(cost)}, and a season starts with {dollars(limit)}"
            )
        teams[crew.name] = Team(crew, entrant.is_bot, limit - cost)
    season = Season(header, teams)
    return replace(season, fixtures=_fixtures(season))


def after(season: Season, fact: f.AnyFact) -> Season:
    """Raises RefusedError if the rules do not allow the fact now."""
    if season.has_ended:
        raise RefusedError("the season is over")
    match fact:
        case f.Picked():
            return _picked(season, fact)
        case f.Began():
            if season.picked is None or season.is_playing:
                raise RefusedError("no game is ready to begin")
            return replace(season, is_playing=True)
        case f.Played():
            return _played(season, fact)
    if season.is_playing and fact.crew in season.fixtures[0]:
        raise RefusedError(f"{fact.crew} is in the middle of a game")
    return season.with_team(_team_after(season, fact))


def _team_after(
    season: Season, fact: f.Mended | f.Salvaged | f.Settled | f.Advanced | f.Shopped | f.Benched
) -> Team:
    match fact:
        case f.Mended():
            return mended(season, fact)
        case f.Salvaged():
            return salvaged(season, fact)
        case f.Settled():
            return settled(season, season.team(fact.crew))
        case f.Advanced():
            return advanced(season, fact)
        case f.Shopped():
            return shopped(season, fact)
        case f.Benched():
            return replace(season.team(fact.crew), benched=fact.names)


def _picked(season: Season, fact: f.Picked) -> Season:
    if season.is_playing or season.unsettled:
        raise RefusedError("the last game and its aftermath must be over first")
    if fact.crew != season.picker.name:
        raise RefusedError(f"it is for {season.picker.name} to pick")
    if fact.job not in season.offered or fact.side not in season.header.jobs[fact.job].scenario.sides:
        raise RefusedError("that job and side are not on offer")
    return replace(season, picked=fact)


def _played(season: Season, fact: f.Played) -> Season:
    _check_result(season, fact)
    teams, terms = dict(season.teams), season.terms
    for name in season.fixtures[0]:
        result: Literal["won", "drew", "lost"] = "drew"
        if fact.winner:
            result = "won" if fact.winner == name else "lost"
        team = with_aftermath(season, teams[name], fact.reports[name], fact.rolls[name], result == "won")
        if result == "won" and team.aftermath:
            loser = season.rival_of(name)
            salvage = salvage_from(season, loser, fact.reports[loser.name])
            team = replace(team, aftermath=replace(team.aftermath, salvage=salvage))
        points = {"won": terms.win_points, "drew": terms.draw_points, "lost": 0}[result]
        if season.is_final:
            points *= terms.final_times
        teams[name] = replace(team, points=team.points + points, results=(*team.results, result))
    game = Game(season.round, season.job, season.sides, fact.record, fact.winner)
    season = Season(season.header, teams, season.round, season.fixtures[1:], games=(*season.games, game))
    return season if season.fixtures or season.is_final else _next_round(season)


def _check_result(season: Season, fact: f.Played) -> None:
    if not season.is_playing:
        raise RefusedError("no game is being played")
    crews = season.fixtures[0]
    if {*fact.reports} != {*crews} or fact.winner not in (None, *crews):
        raise RefusedError(f"the game is between {crews[0]} and {crews[1]}")
    for name, report in fact.reports.items():
        fielded = line_up(season, season.teams[name]).crew
        if sorted(each.name for each in report.characters) != sorted(one.name for one in fielded.characters):
            raise RefusedError(f"those are not the characters that {name} fielded")
        if not {*report.wrecks} <= {ride.name for ride in fielded.vehicles}:
            raise RefusedError(f"those are not the vehicles that {name} fielded")
    if fact.rolls != rolls_for(season, fact.reports):
        raise RefusedError("those are not the rolls that the season's seed gives")


def _next_round(season: Season) -> Season:
    """A crew that sat the round out is paid, and has a draw's points."""
    playing = [name for game in season.games if game.round == season.round for name in game.crews.values()]
    for team in [each for each in season.teams.values() if each.name not in playing]:
        terms = season.terms
        season = season.with_team(team, money=team.money + terms.pay, points=team.points + terms.draw_points)
    season = replace(season, round=season.round + 1)
    return replace(season, fixtures=_fixtures(season))


def _fixtures(season: Season) -> tuple[Pair, ...]:
    """In the final the first two meet, after the other two if there are four."""
    if season.is_final:
        names = [team.name for team in season.table]
        return tuple((names[place], names[place + 1]) for place in (2, 0) if place + 1 < len(names))
    names, rounds = list(season.teams), _PAIRINGS[len(season.teams)]
    return tuple((names[a], names[b]) for a, b in rounds[(season.round - 1) % len(rounds)])
