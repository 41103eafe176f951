"""Every figure by which a bot weighs one thing against another. `tools/tune.py` tunes the veteran's.

A worth is in thousandths of one fighter on foot. A share is in hundredths.
"""

from msgspec import Struct
from msgspec.structs import replace


class Weights(Struct, frozen=True):
    weighs_odds: bool = True  # and cover, blasts and who matters most; without it, the easiest shot is best

    # What a unit is worth, as a share of one fighter.
    car: int = 190
    bike: int = 120
    wanted: int = 300  # a share of that again, for one that an objective names or that carries an item
    condition: int = 60  # the share of a vehicle's worth in a collision that goes with its Hits

    # On foot.
    errand_cm: int = 14  # a centimetre gained toward an objective
    urgency: int = 175  # the share more, when there is only just time
    brawl_cm: int = 55  # toward an enemy, for one with only a blade
    hunt_cm: int = 10  # and for one with a gun
    prowl_cm: int = 5  # a blade goes for an enemy who is at most this much further off than its zone
    stay_actions: int = 1  # how long it expects to fight from a spot
    caution: int = 75  # the share of the enemy's fire that it counts
    under_fire: int = 400  # crossing suppressive fire
    holders: int = 3  # how many go to hold a zone
    menace: int = 50  # the share of an enemy's fire at it by which that enemy is the better target
    ambush: int = 190  # a shot that is worth turning a marker over for, in the first turn

    # At the wheel.
    phases_ahead: int = 7
    phases_plotted: int = 4  # of those, with an enemy near
    phases_hunted: int = 2  # and in a race, or for a vehicle that is wanted, with an enemy car near
    lines_kept: int = 4
    whim: int = 15  # the share, either way, by which its eagerness varies; or all games would open alike
    stunts: bool = True
    race_cm: int = 12  # a centimetre gained toward an objective
    chase_cm: int = 7  # and toward an enemy
    askew: int = 250  # the share by which facing the wrong way lengthens the road
    momentum: int = 220  # the share of a move that each speed factor is worth at the end of a line
    hunting_speed: int = 55  # each speed factor at the end of a line, for the fire that it will spoil later
    road_fire: int = 100  # the share of its own fire that it counts
    road_caution: int = 62  # and of the enemy's
    wariness: int = 35  # the share of a ram that it counts, for being just ahead of an enemy's bumper
    panic: int = 66
    lost_control: int = 185  # a share of what it is likely to cost
    ramming: int = 85  # the share of the other's damage that it counts
    even_ramming: int = 65  # and with nothing at stake but losses, where a car for a car gains nothing
    stalled: int = 275  # being brought to a stop
    cramped: int = 110  # each move of room that it lacks to turn or stop in
    in_the_zone: int = 225  # each phase in a zone that it is to stay in

    # In a race only the first home wins, so a place behind a rival is no use, however good the shot.
    race_fighting: int = 5  # the share of fire and of rams that it still counts
    race_risk: int = 40  # and of a hazard's cost

    def for_a_plain_fight(self) -> "Weights":
        return replace(self, ramming=self.even_ramming)

    def for_a_race(self) -> "Weights":
        fighting, risk = self.race_fighting, self.race_risk
        return replace(
            self,
            phases_plotted=self.phases_hunted,
            road_fire=self.road_fire * fighting // 100,
            road_caution=self.road_caution * fighting // 100,
            wariness=self.wariness * fighting // 100,
            ramming=self.ramming * fighting // 100,
            panic=self.panic * risk // 100,
            lost_control=self.lost_control * risk // 100,
        )


VETERAN = Weights()
GANGER = Weights(
    weighs_odds=False,
    car=100,
    bike=100,
    condition=0,
    errand_cm=60,
    hunt_cm=8,
    prowl_cm=24,
    stay_actions=2,
    caution=0,
    under_fire=0,
    holders=200,
    ambush=0,
    phases_ahead=4,
    phases_hunted=4,
    lines_kept=2,
    whim=35,
    stunts=False,
    momentum=320,
    hunting_speed=46,
    road_caution=0,
    wariness=0,
    panic=0,
    lost_control=30,
    ramming=115,
    even_ramming=115,
    cramped=30,
    race_fighting=100,
    race_risk=100,
)
