"""Who takes the field: a crew less its absent, within the limit, with hired guns for the weaker side."""

from msgspec import Struct
from msgspec.structs import replace

from game.content.catalogue import TABLES
from game.content.crews.editing import changed, joined, seated
from game.engine.scenario.model import Scenario
from game.engine.scenario.skirmish import skirmish
from game.rules.costs import cost_of
from game.rules.crews import Crew, Member
from game.rules.shop import Shop
from game.season.state import Season, Team


class LineUp(Struct, frozen=True):
    crew: Crew  # with its hired guns
    value: int  # without them
    absent: dict[str, str]  # by name, why
    hired: tuple[Member, ...] = ()


def line_ups(season: Season) -> dict[str, LineUp]:
    """Both crews of the next game, by name."""
    own = {name: line_up(season, season.teams[name]) for name in season.fixtures[0]}
    strongest = max(each.value for each in own.values())
    return {
        name: _with_hired_guns(season, season.teams[name], each, strongest - each.value)
        for name, each in own.items()
    }


def line_up(season: Season, team: Team) -> LineUp:
    """A crew's own who would play in this round."""
    absent = dict.fromkeys(team.benched, "benched") | dict.fromkeys(team.wrecks, "wrecked")
    absent |= {name: "recovering" for name, career in team.careers.items() if career.misses_a_game}
    absent = {one.name: absent[one.name] for one in team.crew.everyone if one.name in absent}
    crew = team.crew
    for name in absent:
        crew = _without(crew, name)
    while True:
        crew = _with_drivers(crew, season.shop)
        value = cost_of(crew, season.shop)
        if undriven := [ride.name for ride in crew.vehicles if not ride.seats]:
            name, why = undriven[0], "no driver"
        elif value > season.limit:
            name, why = _best_left_out(crew, value - season.limit, season.shop), "over the limit"
        else:
            return LineUp(crew, value, absent)
        crew, absent[name] = _without(crew, name), why


def scenario_for(season: Season) -> Scenario:
    """The job that has been picked, with both line-ups set out."""
    fielded = line_ups(season)
    crews = {side: fielded[name].crew for side, name in season.sides.items()}
    return with_crews(season.job.scenario, crews, season.shop)


def with_crews(scenario: Scenario, crews: dict[str, Crew], shop: Shop) -> Scenario:
    """A scenario played by the season's catalogue. A map adds what that lacks, and keeps its materials."""
    own = scenario.catalogue
    tables = {name: {**own.table(name), **shop.table(name)} for name in TABLES if hasattr(own, name)}
    tables["materials"] = {**shop.materials, **own.materials}
    return skirmish(scenario, crews, replace(shop, **tables))


def _without(crew: Crew, name: str) -> Crew:
    return changed(crew, next(one for one in crew.everyone if one.name == name), None)


def _with_drivers(crew: Crew, shop: Shop) -> Crew:
    """Each empty vehicle takes the best driver on foot, or else a passenger."""
    for place in range(len(crew.vehicles)):
        if crew.vehicles[place].seats:
            continue
        drivers = [crew.called(ride.seats[0]) for ride in crew.vehicles if ride.seats]
        if free := [one for one in crew.characters if one not in drivers]:
            ranks = {one.name: (crew.ride_of(one) is not None, -_driving(one, shop)) for one in free}
            crew = seated(crew, crew.vehicles[place], 0, min(free, key=lambda one: ranks[one.name]))
    return crew


def _driving(member: Member, shop: Shop) -> int:
    bonuses = {**member.specialisms, **dict.fromkeys(member.learned, 2)}
    return sum(bonus for key, bonus in bonuses.items() if shop.specialisms[key].helps == "driving")


def _best_left_out(crew: Crew, excess: int, shop: Shop) -> str:
    """The cheapest who brings the crew within the limit, sparing drivers; or else the cheapest of all."""
    drivers = [crew.called(ride.seats[0]) for ride in crew.vehicles]
    costs = {one.name: cost_of(one, shop) for one in crew.everyone if one not in drivers}
    cheapest_first = sorted(costs, key=costs.__getitem__)
    enough = [name for name in cheapest_first if excess <= costs[name] <= excess + costs[cheapest_first[0]]]
    return (enough or cheapest_first)[0]


def _with_hired_guns(season: Season, team: Team, own: LineUp, difference: int) -> LineUp:
    """A crew with nobody fit to play gets one, whatever the difference."""
    for_hire = sorted(season.terms.hired_guns, key=lambda one: -cost_of(one, season.shop))
    everyone, hired = team.crew, list[Member]()
    while len(hired) < season.terms.most_hired_guns:
        affordable = [one for one in for_hire if cost_of(one, season.shop) <= difference]
        if not affordable and (hired or own.crew.characters):
            break
        everyone = joined(everyone, (affordable or for_hire[-1:])[0])  # so that it takes nobody's name
        hired.append(everyone.characters[-1])
        difference -= cost_of(hired[-1], season.shop)
    return replace(own, crew=replace(own.crew, characters=(*own.crew.characters, *hired)), hired=tuple(hired))
