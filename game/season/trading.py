"""Spending money in the shop, and experience on advances."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.content.crews.editing import changed
from game.errors import Flaw
from game.rules.catalogue import TOP_LEVEL
from game.rules.characters import ABILITIES
from game.rules.costs import cost_of, entries_of
from game.rules.crews import Crew, Member, same_name
from game.rules.limits import limits_broken_now
from game.rules.shop import Shop
from game.season.facts import Advanced, Shopped
from game.season.state import RefusedError, Season, Team
from game.text import dollars


def without_gear(member: Member) -> Member:
    return replace(
        member,
        guns=(),
        melee_weapon=None,
        grenades=(),
        armour=(),
        cyberware=(),
        augmented_reactions=0,
        medical_kit=0,
        notes="",
    )


def gear_price(member: Member, shop: Shop) -> int:
    return cost_of(member, shop) - cost_of(without_gear(member), shop)


def limits_broken(crew: Crew, shop: Shop) -> list[Flaw]:
    """The limits that a season's crew breaks. A vehicle needs no driver, since the line-up finds one."""
    if unknown := [(table, key) for table, key in entries_of(crew) if key not in shop.table(table)]:
        return [Flaw(table, f"'{key}' is not in the season's catalogue", "") for table, key in unknown]
    empty = [f"vehicles[{ride.name}].seats" for ride in crew.vehicles if not ride.seats]
    return [flaw for flaw in limits_broken_now(crew, shop, in_a_season=True) if flaw.field not in empty]


def bill_for(season: Season, team: Team, roster: Crew) -> int:
    """What a crew pays to become `roster`. Gear sells for what it cost, and a wreck less its repair."""
    gone = [ride for ride in team.crew.vehicles if ride.name in team.wrecks]
    gone = [ride for ride in gone if ride.name not in _wrecks_in(team, roster)]
    repairs = sum(map(season.rebuild_price, gone))
    return _resale(season, team, roster) - _resale(season, team, team.crew) + repairs


def objections(season: Season, team: Team, roster: Crew) -> list[Flaw]:
    """Why a crew may not become `roster`."""
    flaws = limits_broken(roster, season.shop)
    if any(not flaw.remedy for flaw in flaws):  # it cannot even be priced
        return flaws
    if roster.name != team.name:
        flaws.append(Flaw("name", "a crew keeps its name all season", f"call it {team.name}"))
    flaws += _changed_people(team, roster)
    if (short := bill_for(season, team, roster) - team.money) > 0:
        flaws.append(Flaw("money", "the crew cannot pay for this", f"spend {dollars(short)} less"))
    return flaws


def shopped(season: Season, fact: Shopped) -> Team:
    team, roster = season.team(fact.crew), fact.roster
    if team.aftermath:
        raise RefusedError(f"{team.name} must settle its aftermath before it shops")
    if flaws := objections(season, team, roster):
        raise RefusedError(str(flaws[0]))
    before, after = ({one.name: one for one in crew.characters} for crew in (team.crew, roster))
    careers = dict(team.careers)
    for name, career in team.careers.items():
        if name in after:
            careers[name] = replace(career, status="serving")
        elif name in before:
            careers[name] = replace(career, status="left", member=before[name])
    return replace(
        team.paying(bill_for(season, team, roster)),
        crew=roster,
        careers=careers,
        wrecks=_wrecks_in(team, roster),
        benched=tuple(one.name for one in roster.everyone if one.name in team.benched),
    )


def advances_due(season: Season, team: Team, name: str) -> int:
    career = team.careers.get(name)
    if career is None or career.status != "serving":
        return 0
    return career.experience // season.terms.experience_for_an_advance - career.advances


def advances_for(season: Season, team: Team, member: Member) -> dict[Advanced, Member]:
    """Each advance that a character could take, and what it would then be."""
    crew, name, specialisms = team.name, member.name, season.shop.specialisms
    offers = {}
    if member.level < TOP_LEVEL:
        offers[Advanced(crew, name, "level")] = replace(member, level=member.level + 1)
    offers[Advanced(crew, name, "hit")] = replace(member, extra_hits=member.extra_hits + 1)
    held = {specialisms[key].helps: key for key in (*member.specialisms, *member.learned)}
    for key, specialism in sorted(specialisms.items()):
        is_mastered = key in member.learned or member.specialisms.get(key) == 2
        if specialism.helps != "colour" and held.get(specialism.helps, key) == key and not is_mastered:
            offers[Advanced(crew, name, "specialism", key)] = replace(member, learned=(*member.learned, key))
    return offers


def advance_name(season: Season, fact: Advanced, then: Member) -> str:
    if fact.specialism:
        return f"{season.shop.specialisms[fact.specialism].name} +2"
    if fact.gain == "level" and then.role:
        return f"{ABILITIES[then.role]} +{then.level}"
    return f"{then.hits + then.extra_hits} Hits"


def advanced(season: Season, fact: Advanced) -> Team:
    team = season.team(fact.crew)
    member = team.member(fact.name)
    if advances_due(season, team, fact.name) < 1:
        raise RefusedError(f"{fact.name} has not earned an advance")
    then = advances_for(season, team, member).get(fact)
    if then is None:
        raise RefusedError(f"{fact.name} cannot take that advance")
    career = team.careers[fact.name]
    career = replace(career, advances=career.advances + 1).told(
        f"Rose to {advance_name(season, fact, then)}."
    )
    return replace(team.with_career(fact.name, career), crew=changed(team.crew, member, then))


def _wrecks_in(team: Team, roster: Crew) -> tuple[str, ...]:
    """A wreck that is sold, renamed or given another chassis is paid for, and is a wreck no more."""
    kept = {(ride.name, ride.chassis) for ride in roster.vehicles}
    wrecks = (ride for ride in team.crew.vehicles if ride.name in team.wrecks)
    return tuple(ride.name for ride in wrecks if (ride.name, ride.chassis) in kept)


def _resale(season: Season, team: Team, crew: Crew) -> int:
    """What the shop would give for a crew. It returns the fee only of one who has no career yet."""
    veterans = (one for one in crew.characters if one.name in team.careers)
    return cost_of(crew, season.shop) - sum(cost_of(without_gear(one), season.shop) for one in veterans)


def _changed_people(team: Team, roster: Crew) -> Iterator[Flaw]:
    known = {name: career.member for name, career in team.careers.items()}
    known |= {one.name: one for one in team.crew.characters if one.name in known}
    for one in roster.characters:
        name = next((each for each in known if same_name(each, one.name)), None)
        if name is None:
            if one != one.as_recruited:
                yield Flaw("characters", "a recruit has no experience and no scars", "hire another", one.name)
        elif team.careers[name].status == "dead":
            yield Flaw("characters", "that was the name of one who died", "choose another", one.name)
        elif without_gear(one) != without_gear(known[name]):
            problem = "one of this name has played, and only its gear can change"
            yield Flaw("characters", problem, "choose another name", one.name)
