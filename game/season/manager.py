"""What a bot does between games: it mends, advances, shops, and picks a job."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from game.content.crews.editing import changed, joined
from game.engine.queries import set_up
from game.engine.scenario.model import TRAVELLING
from game.errors import BlacktopError
from game.rules.catalogue import Use
from game.rules.costs import cost_of
from game.rules.crews import MOST_CHARACTERS, MOST_PIECES, Crew, Member, Ride
from game.season.facts import Advanced, AnyFact, Picked, Settled, Shopped
from game.season.lineups import line_up, scenario_for
from game.season.mending import mend_all, recruit_name
from game.season.progress import after
from game.season.state import Season, Team
from game.season.trading import advances_due, advances_for, bill_for, objections

_RESERVE = 5000  # kept for the next aftermath, beside its pay
_GAIN_BY_LEVELS = ("nomad", "corporate", "fixer", "solo", "cop", "med_tech")


def bots_business(season: Season) -> list[AnyFact]:
    """All that the bots have to do before the next game."""
    facts = []
    while fact := _next_step(season):
        facts.append(fact)
        season = after(season, fact)
    return facts


def _next_step(season: Season) -> AnyFact | None:
    """It follows from the season alone, so a bot that was interrupted goes on as it would have."""
    for team in (each for each in season.unsettled if each.is_bot):
        if mends := mend_all(season, team):
            return mends[0]
        return (_an_advance(season, team) if season.fixtures else None) or Settled(team.name)
    if season.unsettled or season.picked or not season.fixtures:
        return None
    for team in (season.teams[name] for name in season.fixtures[0]):
        if team.is_bot and (roster := shopping(season, team)) != team.crew:
            return Shopped(team.name, roster)
    return best_job(season) if season.picker.is_bot else None


def best_advance(season: Season, team: Team, member: Member) -> Advanced:
    """A specialism for what it does most; then its role's ability, if that tells in a fight; then Hits."""
    offers = advances_for(season, team, member)
    for use in _uses(season, team.crew, member):
        for offer in offers:
            if offer.specialism and season.shop.specialisms[offer.specialism].helps == use:
                return offer
    level = Advanced(team.name, member.name, "level")
    is_worth_it = member.role in _GAIN_BY_LEVELS and level in offers
    return level if is_worth_it else Advanced(team.name, member.name, "hit")


def shopping(season: Season, team: Team) -> Crew:
    """The crew after it has put back lost fittings, come within the limit, hired, and bought better kit."""
    crew = team.crew

    def is_wise(roster: Crew, reserve: int) -> bool:
        is_affordable = bill_for(season, team, roster) <= team.money - reserve
        return (
            is_affordable
            and cost_of(roster, season.shop) <= season.limit
            and not objections(season, team, roster)
        )

    for wreck in team.last_wrecks:
        now = crew.called(wreck.name)
        if wreck.before and isinstance(now, Ride):
            crew = _first([_refitted(crew, now, wreck.before)], is_wise, 0) or crew
    while cost_of(crew, season.shop) > season.limit and (lighter := next(_economies(crew), None)):
        crew = lighter
    while better := _first(_purchases(season, replace(team, crew=crew)), is_wise, _RESERVE):
        crew = better
    return crew


def best_job(season: Season) -> Picked:
    """The job and side that suit the picker best, of those that can be set out."""
    name = season.picker.name
    picks = [
        Picked(name, job, side) for job in season.offered for side in season.header.jobs[job].scenario.sides
    ]
    picks.sort(
        key=lambda pick: (
            -_appeal(season, pick),
            season.seed_for("pick", len(season.games), pick.job, pick.side),
        )
    )
    for pick in picks[:-1]:
        with suppress(BlacktopError):
            set_up(scenario_for(after(season, pick)))
            return pick
    return picks[-1]


def _first(rosters: Iterable[Crew], is_wise: Callable[[Crew, int], bool], reserve: int) -> Crew | None:
    return next((each for each in rosters if is_wise(each, reserve)), None)


def _an_advance(season: Season, team: Team) -> Advanced | None:
    due = (one for one in team.crew.characters if advances_due(season, team, one.name))
    return next((best_advance(season, team, one) for one in due), None)


def _uses(season: Season, crew: Crew, member: Member) -> list[Use]:
    ride = crew.ride_of(member)
    if ride and crew.called(ride.seats[0]) is member:
        return ["mounted", "driving"] if ride.weapons else ["driving"]
    if ride and any(crew.called(each.gunner) is member for each in ride.weapons.values() if each.gunner):
        return ["mounted"]
    return [season.shop.firearms[member.guns[0]].kind] if member.guns else ["close_combat"]


def _refitted(crew: Crew, now: Ride, before: Ride) -> Crew:
    lost = {
        point: each if each.gunner in now.seats else replace(each, gunner=None)
        for point, each in before.weapons.items()
    }
    whole = replace(now, weapons=lost | now.weapons, passives=before.passives, upgrades=before.upgrades)
    return changed(crew, now, whole)


def _economies(crew: Crew) -> Iterator[Crew]:
    """Small things to sell, so that nobody need stay at home for the sake of the limit."""
    for one in crew.characters:
        if one.guns[1:]:
            yield changed(crew, one, replace(one, guns=one.guns[:-1]))
    for one in crew.characters:
        if one.grenades:
            yield changed(crew, one, replace(one, grenades=one.grenades[:-1]))
    for one in crew.characters:
        if one.cyberware:
            yield changed(crew, one, replace(one, cyberware=one.cyberware[:-1]))


def _purchases(season: Season, team: Team) -> Iterator[Crew]:
    """The best first: another gun on foot, then armour for bare places, then implants that help to hit."""
    crew, shop = team.crew, season.shop
    if len(crew.characters) < MOST_CHARACTERS:
        name = recruit_name(season, team)
        for model in sorted(season.terms.hired_guns, key=lambda one: -cost_of(one, shop))[:2]:
            yield joined(crew, replace(model, name=name))
    implants = {each.armour for each in shop.cyberware.values()}
    light = [key for key, each in sorted(shop.armour.items()) if not each.ev and key not in implants]
    for one in (each for each in crew.characters if len(each.armour) < MOST_PIECES):
        covered = {place for key in one.armour for place in shop.armour[key].covers}
        for key in sorted(light, key=lambda key: shop.armour[key].cost):
            if {"head", "torso"} & {*shop.armour[key].covers} - covered:
                yield changed(crew, one, replace(one, armour=(*one.armour, key)))
    for one in (each for each in crew.characters if len(each.cyberware) < MOST_PIECES):
        use = _uses(season, crew, one)[0]
        for key, implant in sorted(shop.cyberware.items()):
            if use in implant.helps and key not in one.cyberware:
                yield changed(crew, one, replace(one, cyberware=(*one.cyberware, key)))


def _appeal(season: Season, pick: Picked) -> float:
    """It is easier to hold out than to get somewhere, and a firefight parks the vehicles."""
    scenario = season.header.jobs[pick.job].scenario
    appeal = 0.0
    for objective in (each for each in scenario.objectives if each.is_decisive):
        ease = {"survive": 2, "destroy": 1}.get(objective.kind, 0)
        if objective.kind in TRAVELLING:
            ease = -1
        appeal += ease if objective.side == pick.side else -ease
    if scenario.sequence == "firefight":
        own, rival = season.teams[pick.crew], season.rival_of(pick.crew)
        appeal += 10 * (_on_wheels(season, rival) - _on_wheels(season, own))
    return appeal


def _on_wheels(season: Season, team: Team) -> float:
    """The share of a line-up's value that is in its vehicles."""
    fielded = line_up(season, team)
    return sum(cost_of(ride, season.shop) for ride in fielded.crew.vehicles) / max(1, fielded.value)
