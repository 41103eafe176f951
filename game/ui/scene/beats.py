"""A command's events, cut into beats: things that are seen to happen one after another.

A beat has at most one lead, such as a move or a shot, and then all that came of it.
"""

from collections.abc import Iterable, Iterator, Sequence

from game.board.geometry import Point
from game.engine import events as e
from game.engine.queries import State
from game.records.validation import unit_of

Travel = e.Moved | e.Scattered | e.Skidded | e.Spun
_Attack = e.Shot | e.Suppressed | e.DoorShot | e.SceneryShot | e.Thrown | e.Exploded | e.RolledOver
_NEW_BUSINESS = (
    e.TurnBegan,
    e.RoundBegan,
    e.PhaseBegan,
    e.ActionsBegan,
    e.CountReached,
    e.InitiativeRolled,
    e.Asked,
    e.Obeyed,
    e.Acted,
    e.RanOn,
    e.ControlRolled,
    e.Ended,
    e.Withdrew,
)
# How long the table is held on each, in milliseconds. A beat with none of these keeps nobody waiting.
_HOLDS: dict[type[e.Event], int] = {
    e.Shot: 220,
    e.DoorShot: 260,
    e.SceneryShot: 260,
    e.Suppressed: 260,
    e.Thrown: 40,
    e.Contested: 260,
    e.Struck: 340,
    e.Dived: 300,
    e.Revealed: 300,
    e.Scored: 420,
    e.Escaped: 420,
    e.Fumbled: 340,
    e.Stunned: 400,
    e.Blinded: 400,
    e.Frozen: 400,
    e.Treated: 340,
    e.ControlLost: 480,
    e.Spun: 120,
    e.Skidded: 120,
    e.Exploded: 560,
    e.CriticalHit: 700,
    e.Crashed: 620,
    e.RolledOver: 500,
    e.Fell: 700,
    e.Wrecked: 950,
}


def cut(events: Iterable[e.Event]) -> Iterator[tuple[e.Event, ...]]:
    beat: list[e.Event] = []
    has_action = is_bearing_down = False
    for event in events:
        # Those in a vehicle's way dive before its move is told, but the two are seen together.
        dives = isinstance(event, e.Dived) or (isinstance(event, e.Tested) and event.purpose == "dive")
        begins = dives or is_a_lead(event) or isinstance(event, _NEW_BUSINESS)
        if begins and has_action and not is_bearing_down:
            yield tuple(beat)
            beat, has_action = [], False
        elif is_a_lead(event) and beat and not is_bearing_down:
            yield tuple(beat)  # so that the strip shows the new phase before anything happens in it
            beat = []
        beat.append(event)
        has_action |= dives or is_a_lead(event) or type(event) in _HOLDS
        is_bearing_down = (is_bearing_down or dives) and not isinstance(event, Travel)
    if beat:
        yield tuple(beat)


def is_a_lead(event: e.Event) -> bool:
    if isinstance(event, e.Contested):
        return event.purpose in ("fight", "fire")
    return isinstance(event, Travel | _Attack)


def lead_of(events: Sequence[e.Event]) -> e.Event | None:
    return next(filter(is_a_lead, events), None)


def hold_of(events: Sequence[e.Event]) -> int:
    return max((_HOLDS.get(type(event), 0) for event in events if not _is_unseen(event)), default=0)


def rough_length(events: Sequence[e.Event]) -> int:
    """About how many milliseconds a beat takes to show."""
    if hold := hold_of(events):
        return hold + 380
    return 90 if lead_of(events) else 0


def _is_unseen(event: e.Event) -> bool:
    return isinstance(event, e.Contested) and event.purpose == "spot"


def where(state: State, key: str) -> Point:
    return state.unit_of(state.piece(key)).position


def parties(events: Sequence[e.Event]) -> tuple[str | None, str | None]:
    """Who does it, and to whom."""
    lead = lead_of(events)
    hurt = next((each.unit for each in events if isinstance(each, e.Struck | e.Fell | e.Dived)), None)
    rammed = next((each.into for each in events if isinstance(each, e.Crashed)), None)
    if isinstance(lead, e.Shot):
        return lead.unit, lead.target
    if isinstance(lead, e.Contested):
        return lead.unit, lead.opponent
    return unit_of(lead) if lead else None, rammed or hurt


def places_of(events: Sequence[e.Event], before: State, after: State) -> list[Point]:
    """Everywhere that has to be in view for a beat to be seen whole."""
    keys = {*parties(events), *(unit_of(each) for each in events if type(each) in _HOLDS)}
    places = [
        where(state, key)
        for state in (before, after)
        for key in keys
        if key and (key in state.characters or key in state.vehicles)
    ]
    for event in events:
        match event:
            case e.Exploded(at=(x, y), radius=radius):
                places += [(x - radius, y - radius), (x + radius, y + radius)]
            case e.Thrown() | e.SceneryShot():
                places.append(event.at)
            case e.Deviated():
                places.append(event.to)
            case e.Suppressed():
                places += event.zone.points
            case e.DoorShot():
                places.append(before.doors[event.door].shape.centre)
    return places


def caption_of(events: Sequence[e.Event], state: State) -> str:
    """What is being done, in words that do not give away how it ends."""
    actor, target = (state.piece(key).name if key and _is_on(state, key) else "" for key in parties(events))
    match lead_of(events):
        case e.Shot():
            return f"{actor} fires at {target}"
        case e.Suppressed():
            return f"{actor} lays down fire"
        case e.DoorShot():
            return f"{actor} fires at a door"
        case e.SceneryShot():
            return f"{actor} fires at the scenery"
        case e.Thrown():
            return f"{actor} throws a grenade"
        case e.Contested():
            return f"{actor} fights {target}"
        case e.Exploded(weapon=weapon):
            return f"{weapon} explodes"
        case e.Skidded():
            return f"{actor} skids"
        case e.Spun():
            return f"{actor} spins"
        case e.RolledOver():
            return f"{actor} rolls over"
        case e.Moved() if target and target != actor:
            return f"{actor} bears down on {target}"
    return ""


def _is_on(state: State, key: str) -> bool:
    return key in state.characters or key in state.vehicles
