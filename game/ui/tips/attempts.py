"""What an action that takes a test would do."""

from game.engine.queries import AbilityPlan, State, TestPlan
from game.ui.kit.canvas import Tip
from game.ui.tips.odds import odds_colour, percent, roll_rows

_ATTEMPTS = {
    "edge": ("Seek an edge", "+1 on the next attack."),
    "force": ("Force the door", "It opens, and is no longer locked."),
    "spot": ("Spot the marker", "It is turned over, and loses its ambush."),
    "rally": ("Rally", "Ends the friend's stun. Once a turn."),
    "steer": ("Steer the crowd", "Bystanders in sight and earshot move toward this spot. Once a turn."),
    "call_in": ("Call in a favour", "One try a game. A stash is found at once; a unit arrives next upkeep."),
    "film": ("Film", "The enemy may not attack with its next action. Once a turn."),
    "jury_rig": (
        "Jury Rig",
        "The broken gun, or the worst of the broken parts, works for 2d6 turns. Once a turn.",
    ),
    "treat": ("Treat a wound", "Stabilises, and heals the margin. Once a wound, and once a turn."),
    "freeze": ("Freeze", "The enemy loses its next move. Once a turn."),
    "tip_off": ("Expose the markers", "Every enemy marker is turned over. One try a game."),
    "lock": ("Lock the door", "It shuts and locks. Once a turn."),
    "unlock": ("Open the door", "It unlocks and opens. Once a turn."),
}


def attempt_tip(state: State, plan: TestPlan) -> Tip:
    rows = roll_rows(plan.roll, state.piece(plan.unit).name)
    rows += (
        roll_rows(plan.opponent[2], state.piece(plan.opponent[0]).name)
        if plan.opponent
        else [("Needs", str(plan.needed))]
    )
    key: str = "spot" if plan.opponent else plan.purpose
    if isinstance(plan, AbilityPlan):
        key = plan.command.ability
    title, note = _ATTEMPTS[key]
    return Tip(f"{percent(plan.chance)}  {title}", rows, note, odds_colour(plan.chance))
