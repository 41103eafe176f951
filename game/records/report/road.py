"""Words for what happens to vehicles."""

from game.engine import events as e
from game.records.report.phrases import Cast, Told, thrown, working
from game.rules.criticals import EXPLODES_ON, GUARD_SAVES_ON, Result
from game.text import counted

FAULTS: dict[Result, str] = {
    "dead_engine": "engine dead",
    "burst_tyre": "burst tyre",
    "gun_lost": "gun knocked out",
    "steering": "bent steering",
    "axle": "bent axle",
    "no_brakes": "brakes gone",
    "no_power": "no power for turrets or lasers",
    "no_turret": "no turrets or missiles",
    "leak": "fuel leak",
    "faltering": "faltering engine",
    "split_tyre": "split tyre",
    "weak_brakes": "half braking",
    "weak_engine": "half acceleration",
    "gearbox": "broken gearbox",
    "screen": "shattered screen",
    "gun_askew": "gun askew",
    "gun_jammed": "gun jammed",
    "engine_blown": "the engine blows up",
    "tank_blown": "the tank blows up",
}
_SPEED_CHANGES = {
    "smash": "smashes through, and slows to",
    "driver": "changes speed to",
    "coasting": "slows to",
    "panic": "brakes in a panic to",
    "crash": "is left at",
    "skid": "slows to",
    "spin": "slows to",
}
_CRASHES = {"head_on": "crashes head-on into", "shunt": "shunts", "sideswipe": "sideswipes"}
_WAYS_OUT = {"climbs": "climbs out", "thrown": "is thrown clear", "dragged": "is dragged out"}
_HAZARDS = {"safe": "safe", "panic": "panic", "lost": "too much"}
_LOSSES = {
    "recover": "recovers",
    "skid_and_recover": "will skid, then recover",
    "skid": "will skid",
    "spin": "goes into a spin",
    "roll": "cannot be held",
}
_BOOTLEGS = {"about_face": "a perfect bootlegger", "slide": "it slides", "lost": "it all goes wrong"}


def driving(event: e.Event, who: str, cast: Cast) -> Told:
    match event:
        case e.RanOn(driven=False):
            return f"{who} runs on with nobody at the wheel", "", "plain"
        case e.MovedOff():
            return f"{who} {'reverses' if event.reverse else 'moves off'} at {event.mph} mph", "", "plain"
        case e.SpeedChanged() if event.reason in _SPEED_CHANGES:
            return f"{who} {_SPEED_CHANGES[event.reason]} {event.mph} mph", "", "plain"
        case e.DualDeclared():
            return f"{who} may fire too (dual action)", "", "quiet"
        case e.Crashed(into=str(other)):
            return f"{who} {_CRASHES.get(event.kind, 'crashes into')} {cast[other]}", "", "grave"
        case e.Crashed():
            material = cast.scenario.catalogue.materials.get(event.material or "")
            verb = "scrapes along" if event.kind == "scrape" else "crashes into"
            return f"{who} {verb} {f'cover ({material.name})' if material else 'a wall'}", "", "grave"
        case e.LeftTheTable():
            return f"{who} leaves the table", "", "grave"
        case e.Laid():
            return f"{who} lays {event.passive}", "", "plain"
        case e.Seated():
            return (
                f"{who} {'gets into' if event.seat else 'takes the wheel of'} {cast[event.vehicle]}",
                "",
                "plain",
            )
        case e.BailedOut():
            return f"{who} {_WAYS_OUT[event.how]}", "", "plain"
    return None


def control(event: e.Event, who: str, cast: Cast) -> Told:
    match event:
        case e.HazardRolled():
            text = f"{who}, {event.hazard} (safe to {event.safe_mph} mph): {_HAZARDS[event.outcome]}"
            return text, f"{working(event.rolled)}; 0 is safe, and 5 loses control", "plain"
        case e.ControlLost():
            return f"{who} is out of control", "", "grave"
        case e.ControlRolled():
            return f"{who} {_LOSSES[event.result]}", f"{working(event.rolled)}; low is good", "plain"
        case e.ControlRegained():
            return f"{who} is under control", "", "plain"
        case e.Skidded():
            return (
                f"{who} skids {'a lane aside' if event.roll % 2 else 'straight on'}",
                f"d6 rolls {event.roll}",
                "plain",
            )
        case e.Spun():
            return (
                f"{who} spins {abs(event.degrees)} degrees",
                working(event.rolled) if event.rolled else "",
                "plain",
            )
        case e.BootleggerRolled():
            return (
                f"{who}: {_BOOTLEGS[event.result]}",
                f"{working(event.rolled)}; 1 or less turns about",
                "plain",
            )
        case e.RolledOver():
            return f"{who} rolls over", "", "grave"
    return None


def damage(event: e.Event, who: str, cast: Cast) -> Told:
    match event:
        case e.SpikesCrossed():
            return f"{who} crosses spikes", f"d6 rolls {event.roll}; a 6 finds a tyre", "plain"
        case e.PatchCleared():
            return "The wire snaps" if event.patch.kind == "wire" else "A mine goes off", "", "plain"
        case e.CriticalHit():
            what = "" if event.part == "crew" else "nothing to break"
            if event.result:
                what = FAULTS[event.result]
            dice = f"d6 rolls {' and '.join(map(str, event.rolls))}"
            return f"Critical on {who}'s {event.part}{f': {what}' if what else ''}", dice, "grave"
        case e.GuardRolled():
            text = (
                f"{who} {'saves' if event.saved else 'fails to save'} against a critical on its {event.part}"
            )
            return text, f"d6 rolls {event.roll}, needs {GUARD_SAVES_ON}", "plain"
        case e.StallRolled():
            text = f"{who}'s engine {'dies' if event.stalled else 'keeps going'}"
            return text, f"d6 rolls {event.roll}", "grave" if event.stalled else "quiet"
        case e.PartRigged():
            text = f"{who} is rigged ({FAULTS[event.fault]}) for {counted(sum(event.faces), 'turn')}"
            return text, thrown(event.faces), "plain"
        case e.PartFailed():
            return f"{who}'s repair fails: {FAULTS[event.fault]}", "", "grave"
        case e.Wrecked():
            dice = f"d6 rolls {event.roll}; it explodes on {EXPLODES_ON}" if event.roll else ""
            return f"{who} is wrecked", dice, "grave"
    return None
