"""What a command does, for those that roll no dice."""

from game.board.geometry import centimetres
from game.engine import commands as c
from game.engine.queries import State
from game.rules.actions import RELOAD_ACTIONS
from game.rules.characters import FURTHER_ACTION, skill
from game.rules.firefight import counts
from game.rules.firing import AMBUSH, band_limits
from game.rules.units import Vehicle
from game.rules.vehicles import loads_left
from game.text import counted
from game.ui.kit.canvas import Tip


def note_for(state: State, command: c.Command) -> Tip | None:
    figures = state.figures
    match command:
        case c.PassTurn() | c.PassPhase():
            note = "Pedestrians wait, vehicles hold course and orders go on. You are still asked to defend"
            span = "phase" if isinstance(command, c.PassPhase) else state.scenario.turn_word
            return Tip(f"Pass the rest of the {span}", note=f"{note}, and before any risk on the road.")
        case c.Wait() if figures.orders_stand and state.pending:
            if state.pending.decision == "review":
                return Tip("Carry on", note="The next turn begins, and every order stands.")
            return Tip("Nothing this time", note="Whatever else it is doing goes on.")
        case c.Undo():
            return Tip("Undo", note="Takes back the last command. It goes as far as the last roll or reveal.")
        case c.AlwaysStrikeBack():
            return Tip("Always strike back", note="You are not asked again. Click the figure to change it.")
        case c.Reload():
            takes = "this whole round" if state.is_firefight else f"{RELOAD_ACTIONS} actions"
            return Tip("Reload", note=f"Takes {takes}, and the gun cannot fire until it is done.")
        case c.Wake():
            return Tip(
                "Wake", note="Idle characters are skipped. This one will be asked at its next chance to act."
            )
        case c.ChangeStance(prone=True):
            rows = [
                ("To be hit", f"{figures.prone:+d}"),
                ("Getting up takes, of a move", f"{figures.rise_cm} cm"),
            ]
            return Tip("Go prone", rows)
        case c.ChangeGun():
            gun = state.characters[command.unit].spare_guns[command.spare]
            rows = [("Damage", gun.weapon.damage), ("Rounds", f"{gun.rounds}/{gun.weapon.magazine}")]
            reach = centimetres(band_limits(gun.weapon, figures)["long"])
            return Tip(gun.name, [*rows, ("Long range ends at", reach)], "Takes an action.")
        case c.PickUp():
            return Tip(
                "Pick it up", note="Takes an action. A gun in hand is slung; a melee weapon is swapped."
            )
        case c.Drop():
            return Tip("Drop it", note="Takes no action. Anyone may pick it up.")
        case c.UseDoor():
            door = state.doors[command.door]
            return Tip(f"{'Shut' if door.open else 'Open'} {door.name}", note="Takes an action.")
        case c.Lay():
            vehicle = state.unit_of(state.characters[command.unit])
            assert isinstance(vehicle, Vehicle)
            return Tip(
                f"Lay {command.passive}",
                [("Loads left", str(loads_left(vehicle, command.passive)))],
                "It stays.",
            )
        case c.GetIn() | c.GetOut() | c.TakeWheel():
            return Tip("Takes an action")
        case c.Reveal():
            note = f"Whoever is under it acts at once, with +{AMBUSH} on its first attack of this phase."
            return Tip("Turn the marker over", note=f"{note} A decoy is removed.")
        case c.FastDraw():
            level = skill(state.characters[command.unit], "fast_draw") if command.on else 0
            rows = [("Initiative", f"{level:+d}"), ("To hit, all that turn", f"{-level:+d}")]
            return Tip(
                f"Fast Draw {'on' if command.on else 'off'}", rows, "From the next upkeep, until changed."
            )
        case c.Declare():
            at = ", ".join(map(str, counts(state.initiative[command.unit], command.actions)))
            rows = [("At counts", at), ("On every roll", f"{FURTHER_ACTION * (command.actions - 1):+d}")]
            return Tip(counted(command.actions, "action"), rows)
    return None
