"""Events in words, for the window's log and for `replay --log`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from game.board.geometry import centimetres
from game.engine import events as e
from game.engine.scenario import Scenario
from game.engine.setup import set_up
from game.rules.actions import RELOAD_ACTIONS
from game.rules.rolls import Modifier, Rolled
from game.rules.wounds import STUN_PHASES

Tone = Literal["heading", "quiet", "plain", "grave"]

_FUMBLES = {
    "miss": "a clear miss",
    "drop": "the gun is dropped",
    "misfire": "a misfire, no round spent",
    "jam": "the gun jams",
    "self_wound": "a light wound to the shooter",
    "stray": "the shot goes wide, toward anyone near the line",
}
_TESTS = {
    "stun": ("shrugs off the shock", "reels"),
    "death_save": ("clings to life", "fails the death save"),
    "dive": ("dives clear", "fails to dive clear"),
}
_CAUSES = {
    "shot": "Hit on",
    "stray": "Stray shot hits",
    "own_gun": "Own gun hits",
    "blow": "Blow on",
    "crash": "Crash damage to",
    "run_down": "Run down:",
}
_FALLS = {
    "no_hits": "no Hits left",
    "head": "a head wound",
    "mortal_wound": "a mortal wound",
    "failed_save": "a failed save",
}
_SPEED_CHANGES = {"driver": "changes speed to", "coasting": "slows to"}


@dataclass(frozen=True)
class Entry:
    text: str
    dice: str = ""  # the roll and each modifier
    tone: Tone = "plain"
    side: str | None = None


def spoken(key: str) -> str:
    return key.replace("_", " ")


def side_name(side: str) -> str:
    return " ".join(part.capitalize() for part in side.split("_"))


def terms(modifiers: Iterable[Modifier]) -> str:
    """Each modifier is held together by a no-break space, so that wrapping does not part it."""
    return "".join(f" {each.value:+d}\N{NO-BREAK SPACE}{each.reason}" for each in modifiers)


def working(rolled: Rolled) -> str:
    total = f" = {rolled.total}" if rolled.modifiers else ""
    return f"d{rolled.die} rolls {rolled.roll}{terms(rolled.modifiers)}{total}"


def verdict(ended: e.Ended) -> tuple[str, str]:
    """The result, and how it came about."""
    if ended.winner is None:
        cause = "Losses are level at the turn limit" if ended.reason == "turn_limit" else "Nobody is left"
        return "A draw", cause
    causes = {
        "objective": f"Objective reached in turn {ended.turn}",
        "last_standing": f"Last side standing in turn {ended.turn}",
        "turn_limit": "Fewest losses at the turn limit",
    }
    return f"{side_name(ended.winner)} win", causes[ended.reason]


class Reporter:
    def __init__(self, scenario: Scenario) -> None:
        self.table = set_up(scenario)

    def tell(self, events: Iterable[e.Event]) -> Iterator[Entry]:
        for event in events:
            unit = self.table.piece(key) if (key := getattr(event, "unit", None)) else None
            who = unit.name if unit else ""
            for teller in (self._turn, self._moving, self._attack, self._harm):
                if told := teller(event, who):
                    yield Entry(*told, side=unit.side if unit else None)
                    break

    def _name(self, key: str) -> str:
        return self.table.piece(key).name

    def _turn(self, event: e.Event, who: str) -> tuple[str, str, Tone] | None:
        match event:
            case e.TurnBegan():
                return f"Turn {event.turn}: upkeep", "", "heading"
            case e.PhaseBegan():
                return f"Turn {event.turn}, phase {event.phase}", "", "heading"
            case e.InitiativeRolled():
                return f"{who}: initiative {event.rolled.total}", working(event.rolled), "quiet"
            case e.RolledOff():
                return f"{who} rolls off the tie", working(event.rolled), "quiet"
            case e.InitiativeSettled():
                return f"Acting order: {', '.join(map(self._name, event.order))}", "", "quiet"
            case e.TurnPassed():
                return f"{side_name(event.side)} pass the rest of the turn", "", "quiet"
            case e.Woken():
                return f"{who} is woken", "", "quiet"
            case e.Ended():
                return ": ".join(verdict(event)), "", "heading"
        return None

    def _moving(self, event: e.Event, who: str) -> tuple[str, str, Tone] | None:
        match event:
            case e.Moved():
                return f"{who} moves {centimetres(event.distance)}", "", "quiet"
            case e.RanOn(driven=False):
                return f"{who} runs on with nobody in control", "", "plain"
            case e.MovedOff():
                return f"{who} {'reverses' if event.reverse else 'moves off'} at {event.mph} mph", "", "plain"
            case e.SpeedChanged(reason="driver" | "coasting"):
                return f"{who} {_SPEED_CHANGES[event.reason]} {event.mph} mph", "", "plain"
            case e.Crashed(into=str(other)):
                how = {"head_on": "crashes head-on into", "shunt": "shunts"}.get(event.kind, "crashes into")
                return f"{who} {how} {self._name(other)}", "", "grave"
            case e.Crashed():
                material = self.table.scenario.catalogue.materials.get(event.material or "")
                what = f"cover ({material.name})" if material else "the table's edge"
                return f"{who} crashes into {what}", "", "grave"
            case e.BailedOut():
                return f"{who} climbs out and fights on foot", "", "plain"
        return None

    def _attack(self, event: e.Event, who: str) -> tuple[str, str, Tone] | None:
        match event:
            case e.Aimed():
                return f"{who} aims at {self._name(event.target)} (+{event.bonus})", "", "plain"
            case e.Shot():
                rolled = working(Rolled(event.die, event.roll, event.modifiers))
                result = "hit" if event.hit else "fumble" if event.roll == 1 else "miss"
                needs = f"needs {event.needed} at {spoken(event.band)}, {centimetres(event.distance)}"
                return f"{who} fires at {self._name(event.target)}: {result}", f"{rolled}; {needs}", "plain"
            case e.Fumbled():
                return f"Fumble: {_FUMBLES[event.result]}", f"d10 rolls {event.roll}", "plain"
            case e.Reloaded():
                progress = "has reloaded" if event.done else f"reloads ({event.actions} of {RELOAD_ACTIONS})"
                return f"{who} {progress}", "", "plain"
            case e.Acted(action="unjam" | "pick_up"):
                return f"{who} {'unjams' if event.action == 'unjam' else 'picks up'} the gun", "", "plain"
            case e.Attacked():
                return f"{who} attacks {self._name(event.target)}", "", "plain"
            case e.StruckBack():
                return f"{who} strikes back", "", "plain"
            case e.Contested():
                return (
                    self._contest(event, who),
                    f"{working(event.rolled)}; against {working(event.against)}",
                    "plain",
                )
        return None

    def _contest(self, event: e.Contested, who: str) -> str:
        mine, theirs, opponent = event.rolled.total, event.against.total, self._name(event.opponent)
        if mine == theirs:
            return f"{who} and {opponent} tie on {mine} and roll again"
        if event.purpose == "fire":
            return f"{who} breaks free to fire" if mine > theirs else f"{opponent} stops {who} from firing"
        return f"{who if mine > theirs else opponent} wins, {max(mine, theirs)} to {min(mine, theirs)}"

    def _harm(self, event: e.Event, who: str) -> tuple[str, str, Tone] | None:
        match event:
            case e.Struck():
                place = f", {spoken(event.location)}" if event.location else ""
                result = f"{event.damage} damage" if event.damage else "no damage"
                faces = f"dice {'+'.join(map(str, event.faces))}" if event.faces else ""
                location = f"; location d10 rolls {event.location_roll}" if event.location else ""
                dice = f"{faces}{terms(event.modifiers)} = {event.damage}{location}".strip()
                return (
                    f"{_CAUSES[event.cause]} {who}{place}: {result}",
                    dice,
                    "grave" if event.damage else "plain",
                )
            case e.Tested():
                dice = f"{working(event.rolled)}; needs {event.needed}"
                return f"{who} {_TESTS[event.purpose][not event.passed]}", dice, "plain"
            case e.Severed():
                return f"{who} loses the {spoken(event.location)}", "", "grave"
            case e.Stunned():
                return f"{who} is stunned for {STUN_PHASES} phases", "", "grave"
            case e.Fell():
                return f"{who} is {event.status}: {_FALLS[event.reason]}", "", "grave"
            case e.Wrecked():
                return f"{who} is wrecked", "", "grave"
        return None
