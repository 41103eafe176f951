"""What a game leaves behind: the rolls of the fallen and of the wrecks, experience, pay and salvage."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.content.crews.editing import changed
from game.rules.catalogue import MOST_TRAITS, Trait
from game.rules.costs import cost_of
from game.rules.crews import Member, Ride
from game.rules.shop import Shop
from game.season.facts import Report, Showing
from game.season.state import Aftermath, Career, Casualty, Fate, Season, Team, Wreck
from game.season.terms import Terms
from game.text import spoken


def rolls_for(season: Season, reports: dict[str, Report]) -> dict[str, dict[str, int]]:
    """The d6 of each of the fallen and each wreck of the game that is being played."""
    return {
        crew: {
            name: season.dice_for("aftermath", len(season.games), crew, name).roll(6)
            for name in (*(each.name for each in report.characters if each.fell), *report.wrecks)
        }
        for crew, report in reports.items()
    }


def fate_of(total: int, terms: Terms) -> Fate:
    if total <= terms.dead_on:
        return "dead"
    if total <= terms.scarred_on:
        return "scarred"
    return "misses" if total <= terms.misses_on else "well"


def with_aftermath(season: Season, team: Team, report: Report, rolls: dict[str, int], has_won: bool) -> Team:
    """A crew as the game that is being played leaves it."""
    terms = season.terms
    bonus = terms.med_tech_bonus if report.has_med_tech else 0
    rested = {name: replace(career, misses_a_game=False) for name, career in team.careers.items()}
    team, casualties, wrecks = replace(team, careers=rested), [], []
    for showing in report.characters:
        team, casualty = _after_the_game(season, team, showing, rolls.get(showing.name), bonus)
        casualties.append(casualty)
    for ride in [each for each in team.crew.vehicles if each.name in report.wrecks]:
        team, wreck = _wrecked(season, team, ride, rolls[ride.name])
        wrecks.append(wreck)
    pay = terms.pay + terms.winners_bonus if has_won else terms.pay
    aftermath = Aftermath(pay, bonus, tuple(casualties), terms.clinic_beds)
    return replace(team, money=team.money + pay, aftermath=aftermath, last_wrecks=tuple(wrecks))


def scarred(season: Season, team: Team, name: str) -> tuple[Team, str]:
    """The crew with a new scar on one character, and the scar's name. One who has them all gets none."""
    member = team.member(name)
    fresh = [scar for scar in season.terms.scars if scar not in member.traits]
    if not fresh:
        return team, ""
    scar = fresh[season.dice_for("scar", team.name, name, team.careers[name].games).roll(len(fresh)) - 1]
    return with_traits(team, member, (*member.traits, scar)), scar.name


def with_traits(team: Team, member: Member, traits: tuple[Trait, ...]) -> Team:
    return replace(team, crew=changed(team.crew, member, replace(member, traits=traits[:MOST_TRAITS])))


def salvage_from(season: Season, loser: Team, report: Report) -> tuple[str, ...]:
    """The dearest weapons of the loser's fallen and wrecks, or else of any who played. It keeps its own."""
    fallen = [each.name for each in report.characters if each.fell]
    for names in ([*fallen, *report.wrecks], [each.name for each in report.characters]):
        keys = [key for one in loser.crew.everyone if one.name in names for key in _weapons_of(one)]
        prices = {key: season.shop.firearms[key].cost for key in keys}
        if found := [key for key in prices if prices[key] <= season.terms.dearest_salvage]:
            return tuple(sorted(found, key=lambda key: -prices[key])[: season.terms.salvage_choices])
    return ()


def _weapons_of(one: Member | Ride) -> list[str]:
    return [*one.guns] if isinstance(one, Member) else [each.weapon for each in one.weapons.values()]


def _after_the_game(
    season: Season, team: Team, showing: Showing, roll: int | None, bonus: int
) -> tuple[Team, Casualty]:
    terms, name = season.terms, showing.name
    founders = next(each.crew for each in season.header.entrants if each.crew.name == team.name)
    career = team.careers.get(name) or Career(team.member(name), founders.called(name) is not None)
    gained = terms.experience_for_a_game + terms.experience_for_a_downing * len(showing.downed)
    if showing.scored:
        gained += terms.experience_for_scoring
    fate = "well" if roll is None else fate_of(roll + bonus, terms)
    career = replace(
        career,
        status="dying" if fate == "dead" else "serving",
        games=career.games + 1,
        kills=career.kills + len(showing.downed),
        experience=career.experience + gained,
        misses_a_game=fate == "misses",
    )
    team, scar = team.with_career(name, career), ""
    for limb in (terms.limbs[place] for place in showing.severed if place in terms.limbs):
        member = team.member(name)
        others = (each for each in member.traits if each not in (limb.lost, limb.cyber))
        team = with_traits(team, member, (*others, limb.lost))
    if fate == "scarred":
        team, scar = scarred(season, team, name)
    casualty = Casualty(showing, gained, roll, fate, scar)
    deeds = ", ".join(_deeds(casualty)) or "came through"
    line = f"{season.round_name(season.round)}, {season.job.scenario.title}: {deeds}."
    return team.with_career(name, career.told(line)), casualty


def _deeds(casualty: Casualty) -> Iterator[str]:
    showing = casualty.showing
    if showing.downed:
        yield f"downed {' and '.join(showing.downed)}"
    if showing.scored:
        yield "scored"
    yield from (f"lost the {spoken(place)}" for place in showing.severed)
    if casualty.scar:
        yield f"fell, and was scarred ({casualty.scar.lower()})"
    elif showing.fell:
        yield {"dead": "was left for dead", "misses": "fell, and was laid up"}.get(
            casualty.fate, "fell, and got up"
        )


def _wrecked(season: Season, team: Team, ride: Ride, roll: int) -> tuple[Team, Wreck]:
    team = replace(team, wrecks=(*team.wrecks, ride.name))
    least = cost_of(ride, season.shop) - season.terms.dearest_loss
    losses = [each for each in _less_a_fitting(ride, season.shop) if cost_of(each[1], season.shop) >= least]
    if roll > season.terms.loses_fitting_on or not losses:
        return team, Wreck(ride.name, roll)
    which = season.dice_for("fitting", len(season.games), team.name, ride.name).roll(len(losses))
    lost, left = losses[which - 1]
    return replace(team, crew=changed(team.crew, ride, left)), Wreck(ride.name, roll, lost, ride)


def _less_a_fitting(ride: Ride, shop: Shop) -> Iterator[tuple[str, Ride]]:
    """Each fitting that a vehicle could lose, and what would be left. A turret stays with its gun."""
    for point in sorted(ride.weapons):
        weapons = {name: each for name, each in ride.weapons.items() if name != point}
        yield shop.firearms[ride.weapons[point].weapon].name, replace(ride, weapons=weapons)
    for passive in ride.passives:
        passives = tuple(each for each in ride.passives if each != passive)
        yield shop.passives[passive].name, replace(ride, passives=passives)
    for key in (each for each in ride.upgrades if not shop.upgrades[each].turret):
        upgrades = tuple(each for each in ride.upgrades if each != key)
        yield shop.upgrades[key].name, replace(ride, upgrades=upgrades)
