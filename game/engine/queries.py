"""The types and read-only helpers that the window and the bots may use. None can change a match.

It is internal, like all but `match`, `commands` and `events`. import-linter keeps them to these four.
"""

from game.engine.actions.abilities import AbilityPlan
from game.engine.actions.demolition import DemolitionPlan, scenery_at
from game.engine.actions.doors import BreachPlan
from game.engine.actions.driving import DrivePlan, WayOfDriving, drives_of, plan_drive, speeds_offered
from game.engine.actions.fighting import Combat, DefencePlan, FightPlan, Struggle
from game.engine.actions.grenades import ThrowPlan
from game.engine.actions.orders import OrderPlan
from game.engine.actions.passengers import GetOutPlan, LayPlan, is_tailed
from game.engine.actions.shooting import AimPlan, ShotPlan, gun_at_hand
from game.engine.actions.suppression import SuppressPlan
from game.engine.actions.walking import ChargePlan, WalkPlan, allowance, footing
from game.engine.actions.weapon_handling import tasks
from game.engine.apply import apply
from game.engine.combat.blasts import as_a_grenade, caught, warhead
from game.engine.combat.breaking import Harm, harm_in_a_blast, is_breakable
from game.engine.combat.gun_choice import at_station, stations, with_each_gun
from game.engine.combat.shots import ShotSolution
from game.engine.combat.targets import shot_solutions
from game.engine.combat.zones import ZoneCrossing, zone_crossings
from game.engine.core.dispatch import plan, preview, well_formed
from game.engine.core.options import default_command, kinds, offers, one_of, options
from game.engine.core.plans import FixedPlan, Plan, TestPlan
from game.engine.core.state import Order, State
from game.engine.goals.objectives import ESCORT_WITHIN, is_in_play, losses, open_objectives, progress
from game.engine.goals.open_road import along_the_road, cut_off
from game.engine.goals.victory import still_fighting
from game.engine.orders.attacks import Attack, best_attack, fair_attacks, noticed_foes
from game.engine.orders.news import news_for, threats_to
from game.engine.orders.route import as_drive, as_plotted
from game.engine.orders.ways import Way, door_ahead, steps_onward, way_to
from game.engine.road.crashes import Crash
from game.engine.road.foresight import foreseen
from game.engine.road.smashing import Smash
from game.engine.scenario.deployment import deployable, deployed
from game.engine.scenario.model import Objective, Placement, Scenario, Things, Trigger, TurnSequence
from game.engine.scenario.setup import set_up
from game.engine.scenario.skirmish import sides_with_zones
from game.engine.turns.firefight import still_to_come
from game.engine.turns.initiative import actor_of
from game.engine.turns.phases import chart_order, mover_of
from game.engine.turns.prompts import must_be_asked
from game.engine.turns.step import step

__all__ = [
    "ESCORT_WITHIN",
    "AbilityPlan",
    "AimPlan",
    "Attack",
    "BreachPlan",
    "ChargePlan",
    "Combat",
    "Crash",
    "DefencePlan",
    "DemolitionPlan",
    "DrivePlan",
    "FightPlan",
    "FixedPlan",
    "GetOutPlan",
    "Harm",
    "LayPlan",
    "Objective",
    "Order",
    "OrderPlan",
    "Placement",
    "Plan",
    "Scenario",
    "ShotPlan",
    "ShotSolution",
    "Smash",
    "State",
    "Struggle",
    "SuppressPlan",
    "TestPlan",
    "Things",
    "ThrowPlan",
    "Trigger",
    "TurnSequence",
    "WalkPlan",
    "Way",
    "WayOfDriving",
    "ZoneCrossing",
    "actor_of",
    "allowance",
    "along_the_road",
    "apply",
    "as_a_grenade",
    "as_drive",
    "as_plotted",
    "at_station",
    "best_attack",
    "caught",
    "chart_order",
    "cut_off",
    "default_command",
    "deployable",
    "deployed",
    "door_ahead",
    "drives_of",
    "fair_attacks",
    "footing",
    "foreseen",
    "gun_at_hand",
    "harm_in_a_blast",
    "is_breakable",
    "is_in_play",
    "is_tailed",
    "kinds",
    "losses",
    "mover_of",
    "must_be_asked",
    "news_for",
    "noticed_foes",
    "offers",
    "one_of",
    "open_objectives",
    "options",
    "plan",
    "plan_drive",
    "preview",
    "progress",
    "scenery_at",
    "set_up",
    "shot_solutions",
    "sides_with_zones",
    "speeds_offered",
    "stations",
    "step",
    "steps_onward",
    "still_fighting",
    "still_to_come",
    "tasks",
    "threats_to",
    "warhead",
    "way_to",
    "well_formed",
    "with_each_gun",
    "zone_crossings",
]
