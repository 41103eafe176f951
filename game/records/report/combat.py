"""Words for attacks, weapons and wounds."""

from game.board.geometry import centimetres, from_metres
from game.engine import events as e
from game.records.report.phrases import Cast, Told, terms, thrown, working
from game.rules.actions import RELOAD_ACTIONS
from game.rules.rolls import Rolled
from game.rules.wounds import STUN_PHASES
from game.text import counted, spoken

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
    "suppression": ("gets through", "is caught by the fire"),
    "edge": ("finds an edge", "finds no edge"),
    "force": ("forces the door", "fails to force the door"),
    "ability": ("succeeds", "fails"),
    "wire": ("ducks the wire", "meets the wire"),
}
_CONTESTS = {  # if `who` wins, and if it loses
    "fire": ("{who} breaks free to fire", "{other} stops {who} from firing"),
    "spot": ("{who} makes out {other}", "{who} cannot make out {other}"),
}
_CAUSES = {
    "shot": "Hit on",
    "stray": "Stray shot hits",
    "pattern": "Pellets hit",
    "suppression": "Hit on",
    "blast": "Blast hits",
    "fire": "Fire burns",
    "own_gun": "Own gun hits",
    "blow": "Blow on",
    "crash": "Crash damage to",
    "run_down": "Run down:",
    "mine": "A mine hits",
    "explosion": "Explosion in",
    "tumble": "The fall hurts",
    "critical": "Hit on",
}
_FALLS = {
    "no_hits": "no Hits left",
    "head": "a head wound",
    "mortal_wound": "a mortal wound",
    "failed_save": "a failed save",
}


def attack(event: e.Event, who: str, cast: Cast) -> Told:
    match event:
        case e.Aimed():
            return f"{who} aims at {cast[event.target]} (+{event.bonus})", "", "plain"
        case e.Shot():
            how = {"single": "", "burst": " a burst", "full_auto": " full auto"}[event.mode]
            where = f"'s {spoken(event.called)}" if event.called else ""
            result = _result_of(event)
            dice = _to_hit(Rolled(event.die, event.roll, event.modifiers), event)
            return f"{who} fires{how} at {cast[event.target]}{where}: {result}", dice, "plain"
        case e.RoundsLanded():
            dice = "" if event.roll is None else f"d6 rolls {event.roll}"
            return f"{who} is struck by {counted(event.rounds, 'round')}", dice, "plain"
        case e.Fumbled():
            return f"Fumble: {_FUMBLES[event.result]}", f"d10 rolls {event.roll}", "plain"
        case e.Suppressed():
            dice = f"{event.rounds} rounds over {centimetres(from_metres(event.width_m))}"
            return f"{who} lays down fire: moving in it takes {event.save}", dice, "plain"
        case e.EnteredZone():
            return f"{who} moves in {cast[event.shooter]}'s fire", "", "plain"
        case e.Thrown():
            name = cast.scenario.catalogue.grenades[event.grenade].name
            result = "on the spot" if event.hit else "wide"
            return f"{who} throws a grenade ({name}): {result}", _to_hit(event.rolled, event), "plain"
        case e.Deviated():
            dice = f"d12 rolls {event.hour}; d10 rolls {event.metres}"
            reach = centimetres(from_metres(event.metres))
            return f"It scatters up to {reach} toward {event.hour} o'clock", dice, "plain"
        case e.Exploded():
            return f"Blast from {event.weapon}", "", "plain"
        case e.Attacked():
            return f"{who} attacks {cast[event.target]}", "", "plain"
        case e.StruckBack():
            price = ", for an extra action" if event.extra else ""
            return f"{who} strikes back{price}", "", "plain"
        case e.Contested():
            dice = f"{working(event.rolled)}; against {working(event.against)}"
            return _contest(event, who, cast[event.opponent]), dice, "plain"
    return None


def weapon(event: e.Event, who: str, cast: Cast) -> Told:
    match event:
        case e.Reloaded():
            progress = "has reloaded" if event.done else f"reloads ({event.actions} of {RELOAD_ACTIONS})"
            return f"{who} {progress}", "", "plain"
        case e.Acted(action="unjam"):
            return f"{who} unjams the gun", "", "plain"
        case e.GunChanged():
            return f"{who} changes to the {event.weapon}", "", "plain"
        case e.Dropped():
            return f"{who} drops the {event.weapon}", "", "quiet"
        case e.PickedUp():
            return f"{who} picks up the {event.weapon}", "", "plain"
    return None


def harm(event: e.Event, who: str, cast: Cast) -> Told:
    match event:
        case e.Struck():
            place = f", {spoken(event.location)}" if event.location else ""
            result = f"{event.damage} damage" if event.damage else "no damage"
            faces = thrown(event.faces) if event.faces else ""
            location = f"; location d10 rolls {event.location_roll}" if event.location_roll else ""
            dice = f"{faces}{terms(event.modifiers)} = {event.damage}{location}".strip()
            return (
                f"{_CAUSES[event.cause]} {who}{place}: {result}",
                dice,
                "grave" if event.damage else "plain",
            )
        case e.Tested():
            dice = f"{working(event.rolled)}; needs {event.needed}"
            passed, failed = _TESTS[event.purpose]
            return f"{who} {passed if event.passed else failed}", dice, "plain"
        case e.Severed():
            return f"{who} loses the {spoken(event.location)}", "", "grave"
        case e.Stunned():
            firefight = cast.scenario.sequence == "firefight"
            return (
                f"{who} is stunned {'through next round' if firefight else f'for {STUN_PHASES} phases'}",
                "",
                "grave",
            )
        case e.Blinded():
            return f"{who} is dazzled, and fires blind", "", "grave"
        case e.SetAlight():
            return f"{who} is on fire", "", "grave"
        case e.Fell():
            return f"{who} is {event.status}: {_FALLS[event.reason]}", "", "grave"
    return None


def _result_of(shot: e.Shot) -> str:
    if shot.hit:
        return "hit"
    return "fumble" if shot.roll == 1 else "miss"


def _to_hit(rolled: Rolled, event: e.Shot | e.Thrown) -> str:
    return f"{working(rolled)}; needs {event.needed} at {spoken(event.band)}, {centimetres(event.distance)}"


def _contest(event: e.Contested, who: str, other: str) -> str:
    mine, theirs = event.rolled.total, event.against.total
    if event.purpose == "sideswipe" and mine == theirs:
        return f"{who} and {other} tie on {mine}, and both lose"
    if mine == theirs:
        return f"{who} and {other} tie on {mine} and roll again"
    if event.purpose in _CONTESTS:
        won, lost = _CONTESTS[event.purpose]
        return (won if mine > theirs else lost).format(who=who, other=other)
    return f"{who if mine > theirs else other} wins, {max(mine, theirs)} to {min(mine, theirs)}"
