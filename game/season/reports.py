"""Reading from a finished game what a season needs: who fell, who downed whom, who scored."""

from collections import defaultdict

from game.board.shapes import overlaps
from game.engine import events as e
from game.engine.match import Match
from game.engine.queries import State, apply, set_up
from game.rules.mustering import key_of
from game.rules.units import BYSTANDERS, Character, Vehicle
from game.season.aftermath import rolls_for
from game.season.facts import Played, Report, Showing
from game.season.state import Season, Team


def played(season: Season, match: Match, record: str, record_hash: str) -> Played:
    """The fact of the game that the season is playing, which must be over."""
    assert match.ended
    deeds = Deeds(match)
    reports = {name: _report(match, deeds, side, season.teams[name]) for side, name in season.sides.items()}
    winner = season.sides.get(match.ended.winner or "")
    return Played(record, record_hash, winner, reports, rolls_for(season, reports))


def _report(match: Match, deeds: "Deeds", side: str, team: Team) -> Report:
    state, scenario = match.state, match.scenario
    own = {key_of(side, one.name): one.name for one in team.crew.everyone}
    people: list[Character] = []
    wrecks = []
    for unit in (each for each in scenario.units if each.side == side and each.profile in own):
        aboard, vehicle = unit.pieces(scenario.catalogue)
        people += [state.characters[one.id] for one in aboard]
        if vehicle and state.vehicles[vehicle.id].wrecked:
            wrecks.append(own[unit.profile])
    showings = tuple(
        Showing(
            one.sheet.profile.name,
            one.is_down,
            tuple(dict.fromkeys(one.severed)),
            tuple(deeds.downed[one.id]),
            one.id in deeds.scorers,
        )
        for one in people
    )
    has_med_tech = any(one.sheet.profile.role == "med_tech" and not one.is_down for one in people)
    return Report(showings, tuple(wrecks), has_med_tech)


class Deeds:
    """An enemy who falls is credited to whoever last hurt it or its vehicle."""

    def __init__(self, match: Match) -> None:
        self.downed: dict[str, list[str]] = defaultdict(list)
        self.scorers: set[str] = set()
        self._acting: list[str] = []  # those whose deed the next wounds would be
        self._hurt_by: dict[str, str] = {}
        self._fallen: set[str] = set()
        state = set_up(match.scenario)
        for event in (event for step in match.live_steps for event in step.events):
            self._note(state, event)
            state = apply(state, event)

    def _note(self, state: State, event: e.Event) -> None:
        match event:
            case e.TurnBegan():
                self._acting = []
            case e.Shot() | e.Thrown() | e.Moved():
                self._acting = [event.unit]
            case e.Contested():
                self._acting = [event.unit, event.opponent]
            case e.EnteredZone():
                self._acting = [event.shooter]
            case e.Wounded() | e.Damaged():
                self._note_harm(state, event.unit)
            case e.Fell() if event.unit not in self._fallen:
                self._fallen.add(event.unit)
                if by := self._hurt_by.get(event.unit):
                    self.downed[by].append(state.characters[event.unit].name)
            case e.Scored():
                self.scorers.update(_scorers(state, event))

    def _note_harm(self, state: State, key: str) -> None:
        victim = state.piece(key)
        for piece in map(state.piece, self._acting):
            by = piece.driver if isinstance(piece, Vehicle) else piece.id
            if by and victim.side not in (piece.side, BYSTANDERS):
                self._hurt_by |= dict.fromkeys(victim.crew if isinstance(victim, Vehicle) else [key], by)


def _scorers(state: State, event: e.Scored) -> list[str]:
    """Whoever did it; or, for ground that was held, all who stood on it."""
    standing = [one for one in state.characters.values() if one.side == event.side and one.status == "active"]
    if event.unit:
        return [one.id for one in standing if event.unit in (one.id, one.aboard)]
    zones = state.scenario.objectives[event.objective].zones
    return [one.id for one in standing if any(overlaps(state.unit_of(one).base, zone) for zone in zones)]
