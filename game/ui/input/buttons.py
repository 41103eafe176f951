"""The commands that are offered as buttons, most pressing first, and what each button says."""

from collections.abc import Iterator
from typing import get_args

from game.engine import commands as c
from game.engine.queries import BreachPlan, ChargePlan, Combat, DrivePlan, TestPlan, at_station, gun_at_hand
from game.rules.actions import RELOAD_ACTIONS
from game.rules.driving import Manoeuvre
from game.rules.units import Vehicle
from game.text import counted, spoken
from game.ui.input.decision import Decision
from game.ui.input.ordering import Ordering
from game.ui.tips import percent
from game.ui.tips.driving import manoeuvre_name

# These are given on the table or in a menu. Any other command that is on offer gets a button.
_NO_BUTTON = (
    *(c.Walk, c.Fire, c.FullAuto, c.Aim, c.Suppress, c.Throw, c.ShootScenery, c.OrderGroup),
    *(c.PassTurn, c.PassPhase, c.Wake, c.AskAlways, c.Concede, c.Undo),
)
_ORDER = (
    *(c.Defend, c.Declare, c.MoveOff, c.Drive, c.Wait, c.AlwaysStrikeBack, c.Reveal, c.TakeWheel),
    *(c.Unjam, c.Fight, c.Charge, c.Lay, c.UseAbility, c.Spot, c.GetIn, c.Climb, c.UseDoor, c.ShootDoor),
    *(c.PickUp, c.ChangeGun, c.Reload, c.ChangeStance, c.SeekEdge, c.GetOut),
    *(c.GiveOrder, c.CancelOrder, c.FastDraw, c.Drop),
)
_ABILITIES: dict[c.Ability, str] = {
    "rally": "Rally {}",
    "call_in": "Get {}",
    "film": "Film {}",
    "jury_rig": "Jury-rig {}",
    "treat": "Treat {}",
    "freeze": "Freeze {}",
    "tip_off": "Expose markers",
    "lock": "Lock {}",
    "unlock": "Unlock {}",
}
_CANNOT: dict[type[c.Command], str] = {
    c.Throw: "throw it there",
    c.ShootScenery: "fire at that",
    c.Suppress: "suppress there",
    c.PassPhase: "pass the phase",
    c.PassTurn: "pass the turn",
}
_LONGEST_NAME = 18


def choices(decision: Decision) -> list[tuple[str, c.Command]]:
    """Labelled commands: the obvious one first, and last the usual ones that are not possible now."""
    if isinstance(decision, Ordering) and (decision.selected or decision.asked.decision == "review"):
        return [(label(decision, decision.default), decision.default)]
    key = decision.mph, decision.and_fire, decision.station, decision.default
    if key not in decision.offered:
        others = [each for each in (*decision.options, *_usual(decision)) if not isinstance(each, _NO_BUTTON)]
        others = [each for each in others if not isinstance(each, c.Drive) or each.manoeuvre]
        if isinstance(decision, Ordering):
            others = _with_orders(decision, others)
        others = [
            decision.stunt(each) if isinstance(each, c.Drive) and each.manoeuvre else each for each in others
        ]
        others.sort(key=lambda each: (is_seldom(decision, each), not decision.allows(each), _rank(each)))
        labelled: dict[str, c.Command] = {}
        for each in dict.fromkeys((decision.default, *others)):
            text = label(decision, each)
            if text and text not in labelled:
                labelled[text] = each
            elif text and decision.allows(each):
                labelled[f"{text} (2)"] = each
        decision.offered[key] = list(labelled.items())
    return list(decision.offered[key])


def _with_orders(decision: Ordering, commands: list[c.Command]) -> list[c.Command]:
    """There is one way of staying. Other orders are given on the table, and cancelled by selecting."""
    kept = [each for each in commands if not isinstance(each, c.GiveOrder | c.Wait | c.CancelOrder)]
    if decision.asked.decision == "drive":
        return [decision.drive(), *kept]
    return [*kept, decision.hold] if decision.allows(decision.hold) else kept


def _usual(decision: Decision) -> Iterator[c.Command]:
    me, one = decision.asked.unit, decision.character
    if decision.asked.decision == "drive":
        barred = "bootlegger" if decision.unit.kind == "bike" else "dodge"
        stunts = [each for each in get_args(Manoeuvre) if each != barred]
        yield from (c.Drive(me, manoeuvre=each) for each in stunts)
    elif decision.may_act and not one.is_marker:
        yield from (c.Reload(me, decision.station), c.Unjam(me, decision.station)) if decision.gun else ()
        yield from [c.GetOut(me)] if one.aboard else [c.ChangeStance(me, not one.prone), c.SeekEdge(me)]


def _rank(command: c.Command) -> tuple[int, bool]:
    if isinstance(command, c.GiveOrder):  # next to the plain command that it repeats
        return _ORDER.index({"cruise": c.MoveOff, "reload": c.Reload}.get(command.order, c.Wait)), True
    return _ORDER.index(type(command) if type(command) in _ORDER else c.SeekEdge), _is_a_plain_stunt(command)


def _is_moving(decision: Decision) -> bool:
    return isinstance(decision.unit, Vehicle) and decision.unit.mph != 0


def _is_a_plain_stunt(command: c.Command) -> bool:
    return isinstance(command, c.Drive) and command.manoeuvre is not None and command.target is None


def is_seldom(decision: Decision, command: c.Command) -> bool:
    """Whether a command goes under More, rather than on the bar."""
    if not decision.allows(command):
        return command != decision.default
    if isinstance(command, c.Drive) and isinstance(plan := decision.preview(command), DrivePlan):
        return bool(command.manoeuvre) and (plan.is_doomed or plan.risk.lost == 1)
    if isinstance(command, c.GetOut):
        return _is_moving(decision)
    if isinstance(command, c.ShootDoor):
        return not decision.state.doors[command.door].locked
    return isinstance(command, c.Drop | c.FastDraw) and decision.asked.decision != "fast_draw"


def label(decision: Decision, command: c.Command) -> str:
    text, plan = _verb(decision, command), decision.preview(command)
    if isinstance(plan, ChargePlan):
        plan = plan.fight
    if text and isinstance(plan, TestPlan | Combat | BreachPlan) and not isinstance(command, c.Defend):
        return f"{text} {percent(plan.chance)}"
    return text


def _verb(decision: Decision, command: c.Command) -> str:
    state, character, gun = decision.state, decision.character, decision.gun
    if isinstance(decision, Ordering) and (words := _ordering_verb(decision, command)):
        return words
    match command:
        case c.Drive(manoeuvre=None):
            return "Hold course"
        case c.Drive(manoeuvre=str(manoeuvre)):
            whom = _name(decision, command.target) if command.target else ""
            return f"{manoeuvre_name(manoeuvre)} {whom}".strip()
        case c.Lay():
            return f"Lay {command.passive}"
        case c.GetIn():
            return f"Get into {_name(decision, command.vehicle)}"
        case c.GetOut():
            return "Jump off" if _is_moving(decision) else "Get out"
        case c.TakeWheel():
            return "Take the wheel"
        case c.MoveOff():
            return f"{'Reverse' if command.reverse else 'Move off'} at {command.mph} mph"
        case c.Charge() | c.Fight() | c.Spot():
            return f"{type(command).__name__} {_name(decision, command.target)}"
        case c.Climb():
            way = "stairs" if state.board.ladders[command.ladder].stairs else "ladder"
            return f"{'Down' if state.on_roof(character) else 'Up'} the {way}"
        case c.Reload() | c.Unjam():
            return _reload_or_unjam(decision, command)
        case c.PickUp():
            return f"Pick up {state.loose[command.item].weapon.name if command.item else ''}"
        case c.Drop():
            weapon = character.melee_weapon if command.melee else gun
            return f"Drop {weapon.name if weapon else ''}"
        case c.ChangeGun():
            return f"Draw {character.spare_guns[command.spare].name}"
        case c.ChangeStance():
            return "Go prone" if command.prone else "Stand up"
        case c.SeekEdge():
            return "Seek an edge"
        case c.UseDoor():
            door = state.doors[command.door]
            if door.open:
                return f"Shut {_name(decision, door.id)}"
            return f"{'Force' if door.locked else 'Open'} {_name(decision, door.id)}"
        case c.ShootDoor():
            return f"Shoot {_name(decision, command.door)}"
        case c.UseAbility() if command.ability in _ABILITIES:
            favours, key = state.scenario.catalogue.favours, command.target or ""
            whom = favours[key].name if command.ability == "call_in" else key and _name(decision, key)
            return _ABILITIES[command.ability].format(whom)
        case c.Reveal():
            return "Turn over"
        case c.Declare():
            return counted(command.actions, "action")
        case c.FastDraw() if decision.asked.decision == "fast_draw":
            return "Draw fast" if command.on else "Draw steadily"
        case c.FastDraw():
            return f"{_name(decision, command.unit)}: Fast Draw {'on' if command.on else 'off'}"
        case c.GiveOrder(order="reload"):
            return _reload_or_unjam(decision, c.Reload(command.unit, command.mount)).replace(
                "Reload", "Keep reloading", 1
            )
        case c.GiveOrder():
            return {"cruise": "Cruise", "watch": "Wait for an enemy"}.get(command.order, "")
        case c.CancelOrder():
            return f"Cancel {_name(decision, command.unit)}'s order"
        case c.AlwaysStrikeBack():
            return "Always strike back"
        case c.Defend():
            return "Strike back" if command.strike_back else "Only defend"
        case c.Wait():
            return "Wait" if decision.may_act else "Stay"
    if isinstance(command, (*_NO_BUTTON, *_ORDER)):
        return ""
    return spoken(c.snake_case(type(command).__name__)).capitalize()


def _ordering_verb(decision: Ordering, command: c.Command) -> str:
    """The words that differ where orders stand."""
    match command:
        case c.GiveOrder(order="route"):
            return "Drive this route" if decision.plotter and decision.plotter.points else "Drive on"
        case c.GiveOrder(order="hold") | c.OrderGroup(order="hold"):
            return "Hold"
        case c.Drive(manoeuvre=None):
            return "One move"
        case c.Wait() if decision.asked.decision == "review":
            return "Carry on"
        case c.Wait():
            return (
                "Hold fire"
                if decision.may_act and (decision.character.aboard or decision.is_running)
                else "Hold"
            )
    return ""


def _reload_or_unjam(decision: Decision, command: c.Reload | c.Unjam) -> str:
    there = at_station(decision.state, command.unit, command.mount)
    gun = gun_at_hand(there, there.characters[command.unit])
    which = f" {gun.name}" if len(decision.stations) > 1 else ""
    if isinstance(command, c.Unjam):
        return f"Unjam{which}"
    progress = "the whole round" if there.is_firefight else f"{gun.reloading + 1} of {RELOAD_ACTIONS}"
    return f"Reload{which} ({progress})"


def _name(decision: Decision, key: str) -> str:
    return (decision.state.doors.get(key) or decision.state.piece(key)).name[:_LONGEST_NAME]


def refusal_title(decision: Decision, command: c.Command) -> str:
    """Says what it is that cannot be done."""
    match command:
        case c.GiveOrder(target=str(target)) | c.OrderGroup(target=str(target)):
            return (
                f"Cannot {'fire at' if command.order == 'fire' else command.order} {_name(decision, target)}"
            )
        case c.Fire(target=target) | c.FullAuto(targets=(*_, target)):
            return f"Cannot fire at {_name(decision, target)}"
        case c.Aim():
            return f"Cannot aim at {_name(decision, command.target)}"
        case c.Walk() | c.GiveOrder(to=(_, _)) | c.OrderGroup(to=(_, _)):
            return "Cannot go there"
    words = _CANNOT.get(type(command)) or _verb(decision, command)
    return f"Cannot {words[:1].lower()}{words[1:]}" if words else "Cannot do that now"


def hint_words(decision: Decision, command: c.Command) -> str:
    if isinstance(command, c.GiveOrder | c.OrderGroup) and (order := decision.tip(command)):
        keys = command.units if isinstance(command, c.OrderGroup) else (command.unit,)
        whom = _name(decision, keys[0]) if len(keys) == 1 else counted(len(keys), "unit")
        return " ".join(order.title.split()) + ("" if keys == (decision.asked.unit,) else f", for {whom}")
    if isinstance(command, c.Concede):
        return "Concede"
    tip = (
        decision.tip(command)
        if isinstance(
            command, c.Walk | c.Fire | c.FullAuto | c.Aim | c.Throw | c.Suppress | c.Drive | c.ShootScenery
        )
        else None
    )
    words = " ".join(tip.title.split()) if tip else label(decision, command)
    if isinstance(command, c.Aim):
        words = f"Aim at {_name(decision, command.target)}"
    return words + (
        f", then {command.mph} mph" if isinstance(command, c.Drive) and command.mph is not None else ""
    )
