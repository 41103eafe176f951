"""Putting a crew right after a game: the clinic, replacements, wrecks and salvage."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from game.content.crews.editing import changed
from game.rules.crews import LONGEST_NAME, MOST_GUNS, Member, Mounting, Ride, same_name
from game.season.aftermath import scarred, with_traits
from game.season.facts import Mended, Remedy, Salvaged
from game.season.state import Career, RefusedError, Season, Team
from game.season.terms import Limb
from game.season.trading import gear_price, limits_broken
from game.text import dollars, numbered


def remedies(season: Season, team: Team, name: str) -> dict[Remedy, int]:
    """What can be done for one character or vehicle, with its price, whether or not the crew can pay."""
    one = next((each for each in team.crew.everyone if each.name == name), None)
    if one is None:
        return {}
    if isinstance(one, Ride):
        return {"rebuild": season.rebuild_price(one)} if name in team.wrecks else {}
    if team.aftermath and name in team.careers and team.careers[name].status == "dying":
        prices: dict[Remedy, int] = {"clinic": season.terms.clinic_price} if team.aftermath.beds else {}
        return prices | {"replace": season.terms.replacement_price}
    lost = _lost_limbs(season, one)
    return {"limb": season.terms.limb_price * len(lost)} if lost else {}


def mended(season: Season, fact: Mended) -> Team:
    team, name = season.team(fact.crew), fact.name
    prices = remedies(season, team, name)
    if fact.remedy not in prices:
        raise RefusedError(f"'{fact.remedy}' is not on offer for {name}")
    team = team.paying(prices[fact.remedy])
    match fact.remedy:
        case "rebuild":
            return replace(team, wrecks=tuple(each for each in team.wrecks if each != name))
        case "limb":
            return _with_cyber_limbs(season, team, team.member(name))
        case "clinic":
            return _saved(season, team, name)
        case "replace":
            return _replaced(season, team, team.member(name))


def mend_all(season: Season, team: Team) -> list[Mended]:
    """All that a crew can pay for.

    The dead cannot wait, so they come first: the most experienced go to the clinic, and others are replaced.
    """
    people = sorted(team.careers, key=lambda name: -team.careers[name].experience)
    dying = [name for name in people if team.careers[name].status == "dying"]
    beds = team.aftermath.beds if team.aftermath else 0
    wanted: list[tuple[str, Remedy]] = [(name, "replace") for name in dying[beds:]]
    for name in dying[:beds]:
        wanted += [(name, "clinic"), (name, "replace")]
    wanted += [(name, "rebuild") for name in team.wrecks]
    wanted += [(name, "limb") for name in people]
    facts = []
    for name, remedy in wanted:
        price = remedies(season, team, name).get(remedy)
        if price is not None and price <= team.money:
            facts.append(Mended(team.name, name, remedy))
            team = mended(season.with_team(team), facts[-1])
    return facts


def fitted(season: Season, team: Team, weapon: str) -> tuple[Member | Ride, Member | Ride] | None:
    """The first in a crew who could legally take a weapon, before and after."""
    for old, new in _ways_to_fit(season, team, weapon):
        if not limits_broken(changed(team.crew, old, new), season.shop):
            return old, new
    return None


def salvaged(season: Season, fact: Salvaged) -> Team:
    team = season.team(fact.crew)
    if not team.aftermath or fact.weapon not in team.aftermath.salvage:
        raise RefusedError(f"{team.name} has no '{fact.weapon}' to salvage")
    gun = season.shop.firearms[fact.weapon]
    if not fact.keep:
        aftermath = replace(team.aftermath, salvage=(), salvaged=f"{gun.name}, sold for {dollars(gun.cost)}")
        return replace(team, money=team.money + gun.cost, aftermath=aftermath)
    taker = fitted(season, team, fact.weapon)
    if taker is None:
        raise RefusedError(f"{team.name} has no room for the {gun.name}")
    aftermath = replace(team.aftermath, salvage=(), salvaged=f"{gun.name}, for {taker[0].name}")
    return replace(team, crew=changed(team.crew, *taker), aftermath=aftermath)


def settled(season: Season, team: Team) -> Team:
    """The dead who were not replaced are buried, and their gear is sold at its full price."""
    if not team.aftermath:
        raise RefusedError(f"{team.name} has no aftermath to settle")
    if team.aftermath.salvage:
        team = salvaged(season, Salvaged(team.name, team.aftermath.salvage[0], keep=False))
    for name in [name for name, career in team.careers.items() if career.status == "dying"]:
        member = team.member(name)
        team = _buried(replace(team, money=team.money + gear_price(member, season.shop)), member, None)
    return replace(team, aftermath=None)


def recruit_name(season: Season, team: Team) -> str:
    """A name that nobody in the crew has or had."""
    taken = [*(one.name for one in team.crew.everyone), *team.careers]
    names = sorted(season.terms.recruits, key=lambda name: season.seed_for("recruit", team.name, name))
    free = [name for name in names if not any(same_name(name, each) for each in taken)]
    further = numbered(names[0], LONGEST_NAME - 4)
    return (
        free[0]
        if free
        else next(name for name in further if not any(same_name(name, each) for each in taken))
    )


def _lost_limbs(season: Season, member: Member) -> list[Limb]:
    return [limb for limb in season.terms.limbs.values() if limb.lost in member.traits]


def _with_cyber_limbs(season: Season, team: Team, member: Member) -> Team:
    cyber = {limb.lost: limb.cyber for limb in _lost_limbs(season, member)}
    names = " and ".join(f"a {each.name.lower()}" for each in cyber.values())
    if career := team.careers.get(member.name):
        team = team.with_career(member.name, career.told(f"Was fitted with {names}."))
    return with_traits(team, member, tuple(cyber.get(each, each) for each in member.traits))


def _saved(season: Season, team: Team, name: str) -> Team:
    assert team.aftermath
    team, scar = scarred(
        season, replace(team, aftermath=replace(team.aftermath, beds=team.aftermath.beds - 1)), name
    )
    line = f"Woke in the clinic, scarred ({scar.lower()})." if scar else "Woke in the clinic."
    team = team.with_career(name, replace(team.careers[name], status="serving").told(line))
    return _noting(team, name, fate="scarred", scar=scar)


def _replaced(season: Season, team: Team, member: Member) -> Team:
    """A recruit of the same sort takes the gear and the seat."""
    recruit = replace(member.as_recruited, name=recruit_name(season, team), notes="", sprite="")
    career = Career(recruit, is_founder=False).told(f"Joined in place of {member.name}.")
    team = team.with_career(recruit.name, career)
    return _noting(_buried(team, member, recruit), member.name, replaced_by=recruit.name)


def _buried(team: Team, member: Member, heir: Member | None) -> Team:
    career = replace(team.careers[member.name], member=member, status="dead").told("Died.")
    return replace(team.with_career(member.name, career), crew=changed(team.crew, member, heir))


def _noting(team: Team, name: str, **changes: Any) -> Team:
    assert team.aftermath
    casualties = tuple(
        replace(each, **changes) if each.showing.name == name else each for each in team.aftermath.casualties
    )
    return replace(team, aftermath=replace(team.aftermath, casualties=casualties))


def _ways_to_fit(season: Season, team: Team, weapon: str) -> Iterator[tuple[Member | Ride, Member | Ride]]:
    """A hand weapon goes first to whoever has the cheapest gun, and into its hand if it is dearer."""
    firearms = season.shop.firearms
    if firearms[weapon].kind == "mounted":
        for ride in team.crew.vehicles:
            for point in sorted({*season.shop.vehicles[ride.chassis].hard_points} - {*ride.weapons}):
                yield ride, replace(ride, weapons=ride.weapons | {point: Mounting(weapon)})
        return
    dying = [name for name, career in team.careers.items() if career.status == "dying"]
    able = [one for one in team.crew.characters if one.name not in dying and len(one.guns) < MOST_GUNS]
    in_hand = {one.name: firearms[one.guns[0]].cost if one.guns else 0 for one in able}
    for one in sorted(able, key=lambda one: (team.crew.ride_of(one) is not None, in_hand[one.name])):
        is_better = firearms[weapon].cost > in_hand[one.name]
        yield one, replace(one, guns=(weapon, *one.guns) if is_better else (*one.guns, weapon))
