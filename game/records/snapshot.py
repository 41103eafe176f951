"""A game at one moment, as plain data: for `replay --until`, a case's expectations and a bot's seat."""

from msgspec import to_builtins
from msgspec.structs import replace

from game.engine.events import Asked, PhaseBegan, RoundBegan
from game.engine.match import Match
from game.engine.queries import State, open_objectives, progress
from game.records.differences import phase_of
from game.records.lines import Json
from game.rules.units import Character, Gun, Vehicle

_OF_THE_GAME = (
    "turn",
    "step",
    "count",
    "initiative",
    "action_order",
    "passed",
    "points",
    "escaped",
    "items",
    "ended",
    "rubble",
    "wrecked_scenery",
)
_OF_A_UNIT = ("name", "side", "heading", "hits", "damage")
_OF_A_CHARACTER = (
    *("status", "aboard", "is_marker", "prone", "severed", "stunned_through", "blinded_through", "burning"),
    *("aim", "aim_target", "extra_actions", "walked", "fired", "fought", "grenades"),
)
_OF_A_VEHICLE = ("kind", "position", "mph", "reversing", "out_of_control", "wrecked", "gone", "seats")
_OF_A_GUN = ("name", "rounds", "jammed", "reloading", "ready_at", "broken")
_OF_AN_OBJECTIVE = ("name", "side", "kind", "unit", "item", "points", "steps", "scenery")
_OF_A_ZONE = ("centre", "points", "radius")
_OF_A_DOOR = ("name", "open", "locked", "damage", "destroyed")


def until(match: Match, turn: int, phase: int) -> Match | None:
    """The game just as a phase, or a firefight's round, begins. None if it did not get that far."""
    live = set(map(id, match.live_steps))
    for number, step in enumerate(match.steps):
        for place, event in enumerate(step.events if id(step) in live else (), start=1):
            if (isinstance(event, PhaseBegan) and (event.turn, event.phase) == (turn, phase)) or (
                isinstance(event, RoundBegan) and event.round == turn
            ):
                return match.branch_at([*match.steps[:number], replace(step, events=step.events[:place])])
    return None


def snapshot(match: Match) -> Json:
    is_asking = isinstance(match.steps[-1].events[-1], Asked)
    return snapshot_of(match.state, match.pending if is_asking else None)


def snapshot_of(state: State, pending: Asked | None) -> Json:
    plain: Json = to_builtins(
        {
            **_fields(state, _OF_THE_GAME),
            "phase": phase_of(state),
            "pending": pending,
            "characters": {
                key: _character(one) | {"position": state.unit_of(one).position}
                for key, one in state.characters.items()
            },
            "vehicles": {key: _vehicle(one) for key, one in state.vehicles.items()},
            "doors": {key: _fields(door, _OF_A_DOOR) for key, door in state.doors.items()},
            "loose": {
                key: {"name": one.weapon.name, "position": one.position} for key, one in state.loose.items()
            },
            "orders": {key: order.given for key, order in state.orders.items()},
            "engaging": {key: order.given.target for key, order in state.engaging.items()},
            "triggers": state.fired,
            "patches": state.patches,
            "clouds": state.clouds,
        }
    )
    return plain


def objectives_of(state: State) -> list[Json]:
    to_play_for = dict(open_objectives(state))
    return [
        _fields(objective, _OF_AN_OBJECTIVE)
        | {
            "open": number in to_play_for,
            "wins": objective.is_decisive,
            "progress": progress(state, number),
            "zones": [_fields(zone, _OF_A_ZONE) for zone in objective.zones],
        }
        for number, objective in enumerate(state.scenario.objectives)
    ]


def hidden_units(state: State) -> Json:
    """The characters that a state has under markers, by marker."""
    return {key: _character(one) for key, one in state.hidden.items()}


def _character(one: Character) -> Json:
    return _fields(one, (*_OF_A_UNIT, *_OF_A_CHARACTER)) | {
        "gun": one.gun and _gun(one.gun),
        "spare_guns": [*map(_gun, one.spare_guns)],
        "melee_weapon": one.melee_weapon and one.melee_weapon.name,
    }


def _vehicle(one: Vehicle) -> Json:
    more = {"guns": [*map(_gun, one.guns)], "faults": [fault.name for fault in one.faults]}
    return _fields(one, (*_OF_A_UNIT, *_OF_A_VEHICLE)) | more


def _gun(gun: Gun) -> Json:
    return _fields(gun, _OF_A_GUN)


def _fields(thing: object, names: tuple[str, ...]) -> Json:
    return {name: getattr(thing, name) for name in names}
