"""The roll of honour."""

from collections.abc import Iterator
from typing import NamedTuple

from game.rules.crews import Member
from game.season.state import Career, Season, Team
from game.text import counted


class Honour(NamedTuple):
    title: str
    team: Team
    member: Member
    deed: str


def honours(season: Season) -> Iterator[Honour]:
    """The best of all the crews, living or dead, by each measure. A tie goes to the higher crew."""
    people = [
        (team, _latest(team, name), team.careers[name]) for team in season.table for name in team.careers
    ]
    measures = {
        ("Deadliest", "kill"): [career.kills for _, _, career in people],
        ("Most advanced", "advance"): [career.advances for _, _, career in people],
        ("Most battered", "scar"): [len(member.traits) for _, member, _ in people],
        ("Best newcomer", "kill"): [0 if career.is_founder else career.kills for _, _, career in people],
        ("Always there", "game"): [career.games for _, _, career in people],
    }
    for (title, thing), scores in measures.items():
        if best := max(scores, default=0):
            team, member, _ = people[scores.index(best)]
            yield Honour(title, team, member, counted(best, thing))


def the_dead(season: Season) -> list[tuple[Team, Career]]:
    return [(team, each) for team in season.table for each in team.careers.values() if each.status == "dead"]


def _latest(team: Team, name: str) -> Member:
    career = team.careers[name]
    return career.member if career.status in ("dead", "left") else team.member(name)
