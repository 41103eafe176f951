"""Why a unit is asked: the end of its order, or something new that it could do."""

from collections.abc import Iterator

from game.engine import events as e
from game.engine.match import Match
from game.engine.queries import State, news_for
from game.rules.units import Vehicle
from game.text import sentence

_MOST_STEPS = 400  # that are looked through
# Records hold the reasons, so those that read badly are reworded here.
_WORDS = {
    "it is cancelled": "",
    "it is moving": "",
    "it has arrived": "arrived",
    "it was hit": "just been hit",
    "it was attacked": "just been attacked",
    "it was thrown off its course": "thrown off its route",
    "there is something worth blowing up": "pick Scenery to blow something up",
    "a whole turn has gone by": "",
}
_PHRASES = {
    "could hurt it here": "is now a threat",
    "the chance of failing a hazard roll has risen to": "its next move's risk is now",
    "there is no fair chance of hurting": "no fair shot at",
    " from here": "",
    "it has a ": "a ",
}
_DONE = {"route": "end of its route", "go": "arrived", "reload": "reloaded"}


def why_asked(match: Match, state: State, asked: e.Asked) -> str:
    """A sentence, or nothing."""
    if asked.decision in ("review", "defend", "fast_draw"):
        return ""
    reason = _why_its_order_ended(match, asked)
    if not reason and asked.decision == "act":
        reason = _reworded(news_for(state, state.characters[asked.unit]) or "")
    unit = state.piece(asked.unit)
    if reason == _DONE["route"] and isinstance(unit, Vehicle) and not unit.mph:
        return ""
    return sentence(reason) if reason else ""


def _why_its_order_ended(match: Match, asked: e.Asked) -> str:
    earlier, has_played_on = _backwards(match), False
    for event in earlier:
        has_played_on |= isinstance(event, e.PhaseBegan | e.Moved | e.Acted | e.Waited)
        if isinstance(event, e.OrderEnded) and event.unit == asked.unit:
            if event.reason != "it is done":
                return _reworded(event.reason)
            given = (
                each.given for each in earlier if isinstance(each, e.Ordered) and each.unit == asked.unit
            )
            return next((_DONE[each.order] for each in given if each.order in _DONE), "")
        # A command for another unit puts the same question again, and its reason still holds.
        if has_played_on and type(event) is e.Asked and event.unit == asked.unit and not event.attacker:
            break
    return ""


def _backwards(match: Match) -> Iterator[e.Event]:
    for step in reversed(match.live_steps[-_MOST_STEPS:]):
        yield from reversed(step.events)


def _reworded(reason: str) -> str:
    reason = _WORDS.get(reason, reason)
    for recorded, shown in _PHRASES.items():
        reason = reason.replace(recorded, shown)
    return reason
