"""Words for the turn, for moving, and for doors, markers and abilities."""

from game.board.geometry import centimetres
from game.board.terrain import Obstacle
from game.engine import events as e
from game.records.report.phrases import Cast, Told, order_words, side_does, terms, thrown, verdict, working
from game.text import counted, spoken

_DOORS = {
    "opened": "{} opens",
    "shut": "{} is shut",
    "locked": "{} is shut and locked",
    "lock_broken": "{}: the lock is broken",
    "destroyed": "{} is shot off its hinges",
}
_ABILITIES = {
    "rally": "tries to rally {}",
    "steer": "calls out to the crowd",
    "call_in": "tries for {}",
    "film": "turns the camera on {}",
    "jury_rig": "tries a repair for {}",
    "treat": "treats {}",
    "freeze": "tells {} to freeze",
    "tip_off": "asks where the enemy hides",
    "lock": "tries to lock {}",
    "unlock": "tries to open {}",
}
_REVEALS = {"ambush": "is turned over", "spotted": "is spotted", "flushed": "is flushed out"}


def turn(event: e.Event, who: str, cast: Cast) -> Told:
    match event:
        case e.TurnBegan():
            return f"{cast.scenario.turn_word.capitalize()} {event.turn}: upkeep", "", "heading"
        case e.PhaseBegan():
            return f"Turn {event.turn}, phase {event.phase}", "", "heading"
        case e.RoundBegan():
            return f"Round {event.round}", "", "heading"
        case e.CountReached():
            return f"Count {event.count}: {who}", "", "quiet"
        case e.Declared() if event.actions > 1:
            return f"{who} declares {event.actions} actions", "", "plain"
        case e.FastDrawChosen():
            return f"{who} {'will' if event.on else 'will not'} draw fast", "", "quiet"
        case e.InitiativeRolled():
            return f"{who}: initiative {event.rolled.total}", working(event.rolled), "quiet"
        case e.RolledOff():
            return f"{who} rolls off the tie", working(event.rolled), "quiet"
        case e.InitiativeSettled():
            return f"Acting order: {', '.join(cast[unit] for unit in event.order)}", "", "quiet"
        case e.Acted(extra=True):
            return f"{who} spends an extra action", "", "quiet"
        case e.TurnPassed():
            return f"{cast.side(event.side)} pass the rest of the {cast.scenario.turn_word}", "", "quiet"
        case e.PhasePassed():
            return f"{cast.side(event.side)} pass the rest of the phase", "", "quiet"
        case e.Ordered():
            return f"{who} is told to {order_words(event.given, cast[event.given.target or ''])}", "", "quiet"
        case e.OrderEnded() if event.reason != "it is done":
            return f"{who}'s order ends: {event.reason}", "", "quiet"
        case e.AskingChosen():
            when = "at every move and action" if event.on else "only when there is news"
            return f"{cast.side(event.side)} will be asked {when}", "", "quiet"
        case e.Conceded():
            return f"{cast.side(event.side)} concede", "", "grave"
        case e.Withdrew():
            return f"{cast.side(event.side)} leave the table", "", "plain"
        case e.StrikingBackChosen():
            return f"{who} will {'always' if event.on else 'ask whether to'} strike back", "", "quiet"
        case e.Woken():
            return f"{who} is woken", "", "quiet"
        case e.Undone():
            return f"{cast.side(event.side)} take back their last command", "", "quiet"
        case e.Ended():
            return ": ".join(verdict(event, cast.scenario, cast.side)), "", "heading"
    return None


def moving(event: e.Event, who: str, cast: Cast) -> Told:
    match event:
        case e.Moved():
            start, end = (cast.scenario.board.roof_under(event.path[at]) is not None for at in (0, -1))
            how = f"moves {centimetres(event.distance)}"
            if start != end:
                how = "climbs up" if end else "climbs down"
            how += f": {spoken(event.manoeuvre).replace('u turn', 'U-turn')}" if event.manoeuvre else ""
            return f"{who} {how}", "", "plain" if event.manoeuvre else "quiet"
        case e.MoveLost():
            return f"{who} stands frozen, and loses the move", "", "plain"
        case e.StanceChanged():
            return f"{who} {'goes prone' if event.prone else 'stands up'}", "", "plain"
        case e.Scattered():
            return f"{who} {'follows the call' if event.steered else 'runs from the gunfire'}", "", "quiet"
        case e.Fled():
            return f"{who} gets away", "", "quiet"
    return None


def table(event: e.Event, who: str, cast: Cast) -> Told:
    match event:
        case e.DoorShot():
            faces = f" + {thrown(event.faces)}"
            dice = f"{working(event.rolled)}{faces}{terms(event.modifiers)} = {event.damage}"
            return f"{who} shoots {cast[event.door]}: {event.damage} damage", dice, "plain"
        case e.DoorChanged():
            return _DOORS[event.change].format(cast[event.door]), "", "plain"
        case e.MarkersDealt():
            return f"The markers of the {cast.side(event.side)} are shuffled", "", "quiet"
        case e.Revealed():
            under = cast[event.character] if event.character else "a decoy"
            return (
                f"{who} {_REVEALS[event.cause]}: it is {under}",
                "",
                "grave" if event.character else "plain",
            )
        case e.Arrived():
            called = f", called by {cast[event.caller]}" if event.caller else ""
            return f"{event.placement.name} arrives{called}", "", "plain"
        case e.Triggered() if event.say:
            return event.say, "", "heading"
        case e.Departed():
            return f"{who} {'is left behind' if event.cause == 'left_behind' else 'leaves'}", "", "plain"
        case e.Awarded():
            verb = "gain" if event.points > 0 else "lose"
            return f"{cast.side(event.side)} {verb} {counted(abs(event.points), 'point')}", "", "heading"
        case e.SceneryShot():
            dice = f"{working(event.rolled)} against {event.needed}"
            if event.hit:
                dice += f"; damage {thrown(event.faces)}"
            return f"{who} fires at the scenery: {'hit' if event.hit else 'miss'}", dice, "plain"
        case e.SceneryDamaged():
            return f"{_scenery(event.obstacle, cast)} takes {event.damage} damage", "", "plain"
        case e.Broke():
            return (
                f"{_scenery(event.obstacle, cast)} {'is breached' if event.remains else 'is destroyed'}",
                "",
                "plain",
            )
    return None


def _scenery(obstacle: Obstacle, cast: Cast) -> str:
    material = cast.scenario.catalogue.materials.get(obstacle.material)
    return obstacle.name or f"The {material.name.lower() if material else 'scenery'}"


def objective(event: e.Event, who: str, cast: Cast) -> Told:
    match event:
        case e.Scored():
            goal = cast.scenario.objectives[event.objective]
            step = f", {event.progress} of {goal.steps}" if goal.steps > 1 else ""
            worth = f": {counted(event.points, 'point')}" if event.points else ""
            return f"{side_does(event.side, 'score', cast.side)} {goal.name}{step}{worth}", "", "heading"
        case e.ObjectiveLost():
            goal = cast.scenario.objectives[event.objective]
            return f"{cast.side(event.side)} can no longer gain {goal.name}", "", "grave"
        case e.Escaped():
            return f"{who} escapes", "", "plain"
        case e.ItemTaken() | e.ItemDropped():
            return (
                f"{who} {'takes' if isinstance(event, e.ItemTaken) else 'drops'} {cast[event.item]}",
                "",
                "plain",
            )
    return None


def ability(event: e.Event, who: str, cast: Cast) -> Told:
    favours = cast.scenario.catalogue.favours
    match event:
        case e.AbilityUsed():
            key = event.target or ""
            whom = favours[key].name if event.ability == "call_in" and key in favours else cast[key]
            return f"{who} {_ABILITIES[event.ability].format(whom)}", "", "plain"
        case e.FavourGranted():
            favour = favours[event.favour]
            found = ", ".join(cast.scenario.catalogue.grenades[key].name for key in favour.grenades)
            return (
                f"{who} finds {found}" if found else f"{favour.name.capitalize()} is on the way",
                "",
                "plain",
            )
        case e.Rallied():
            return f"{who} is no longer stunned", "", "plain"
        case e.Filmed():
            return f"{who} is on camera, and may not attack with the next action", "", "plain"
        case e.Frozen():
            return f"{who} will lose the next move", "", "plain"
        case e.Rigged():
            dice = thrown(event.faces)
            return f"{who}'s gun will work for {counted(sum(event.faces), 'turn')}", dice, "plain"
        case e.RigFailed():
            return f"{who}'s jury-rigged gun fails", "", "grave"
        case e.Treated():
            return f"{who} is stable, and regains {counted(event.healed, 'Hit')}", "", "plain"
        case e.Revived():
            return f"{who} is back in action", "", "plain"
    return None
