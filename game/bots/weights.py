"""Every figure by which a bot weighs one thing against another. `tools/tune.py` tunes the veteran's.

A worth is in thousandths of one fighter on foot. A share is in hundredths.
"""

from msgspec import Struct


class Weights(Struct, frozen=True):
    weighs_odds: bool = True  # and cover, blasts and who matters most; without it, the easiest shot is best

    # What a unit is worth, as a share of one fighter.
    car: int = 190
    bike: int = 120
    wanted: int = 300  # a share of that again, for one that an objective names or that carries an item

    # On foot.
    errand_cm: int = 22  # a centimetre gained toward an objective
    urgency: int = 175  # the share more, when there is only just time
    brawl_cm: int = 55  # toward an enemy, for one with only a blade
    hunt_cm: int = 8  # and for one with a gun
    stay_actions: int = 2  # how long it expects to fight from a spot
    caution: int = 55  # the share of the enemy's fire that it counts
    under_fire: int = 400  # crossing suppressive fire
    holders: int = 2  # how many go to hold a zone
    menace: int = 30  # the share of an enemy's fire at it by which that enemy is the better target
    ambush: int = 190  # a shot that is worth turning a marker over for, in the first turn

    # At the wheel.
    phases_ahead: int = 7
    phases_plotted: int = 4  # of those, with an enemy near
    phases_hunted: int = 2  # and for a vehicle that is wanted, with an enemy car near
    lines_kept: int = 4
    stunts: bool = True
    race_cm: int = 12  # a centimetre gained toward an objective
    chase_cm: int = 7  # and toward an enemy
    askew: int = 250  # the share by which facing the wrong way lengthens the road
    momentum: int = 320  # the share of a move that each speed factor is worth at the end of a line
    hunting_speed: int = 46  # each speed factor at the end of a line, for the fire that it will spoil later
    road_caution: int = 62
    wariness: int = 15  # the share of a ram that it counts, for being just ahead of an enemy's bumper
    panic: int = 66
    lost_control: int = 185  # a share of what it is likely to cost
    ramming: int = 115  # the share of the other's damage that it counts
    stalled: int = 275  # being brought to a stop
    cramped: int = 70  # each move of room that it lacks to turn or stop in
    in_the_zone: int = 225  # each phase in a zone that it is to stay in


VETERAN = Weights()
GANGER = Weights(
    weighs_odds=False,
    car=100,
    bike=100,
    errand_cm=60,
    caution=0,
    under_fire=0,
    holders=200,
    ambush=0,
    phases_ahead=4,
    phases_hunted=4,
    lines_kept=2,
    stunts=False,
    road_caution=0,
    wariness=0,
    panic=0,
    lost_control=30,
    cramped=30,
)
