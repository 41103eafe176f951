"""What one unit's guns would do to another, wherever the two stood and however fast they went.

The odds are the rule set's own. Only the measuring is rough, so that hundreds of places can be weighed.
"""

from functools import lru_cache
from math import isqrt

from msgspec.structs import replace

from game.board.geometry import DIRECTIONS, HEADINGS, MM
from game.board.shapes import Shape
from game.board.sight import Sight, outlook_on
from game.caching import cached
from game.engine.queries import State
from game.rules import automatic, firing
from game.rules.actions import is_able, why_not_aim
from game.rules.catalogue import Facing
from game.rules.chart import MOVE, PHASES
from game.rules.control import DUAL
from game.rules.damage import Hit
from game.rules.driving import Pose
from game.rules.estimates import harm_of, of_several
from game.rules.figures import Figures
from game.rules.firing import MOST_AIM, Band, Seeing, Trigger
from game.rules.units import Character, Gun, Kind, Unit, Vehicle
from game.rules.vehicles import arcs, mounts_of, why_not_work

_ONE = DIRECTIONS[0][0]
_SAVES_AMMUNITION = 80  # the share of full auto's worth that is left after the reloading that it leads to

# The range band of each gun that bears, and the facing that they would strike.
Aspect = tuple[tuple[Band | None, ...], Facing]


class _Arm:
    """One gun in one shooter's hands."""

    def __init__(self, state: State, unit: Unit, shooter: Character, gun: Gun, target: Unit) -> None:
        self.state, self.unit, self.gun, self.target = state, unit, gun, target
        self.shooter = replace(shooter, aim=0, steadied=True, dual_at=0, declared=0)
        self.drives = isinstance(unit, Vehicle) and unit.driver == shooter.id
        self.limits = tuple(firing.band_limits(gun.weapon, state.figures).items())
        self.least = gun.weapon.least_spaces * MOVE
        # The edges of each wedge, as directions from the vehicle's own heading.
        self.wedges = [
            (*DIRECTIONS[(first - unit.heading) % HEADINGS], *DIRECTIONS[(last - unit.heading) % HEADINGS])
            for first, last in (arcs(unit, shooter.mount, state.figures) if isinstance(unit, Vehicle) else ())
        ]
        self._for_paces = _known_paces(state.figures, unit.kind, shooter.mount is not None, target.kind)
        self._hits: dict[tuple[Band, Facing], tuple[int, tuple[tuple[Trigger, int], ...]]] = {}

    def band(self, along: int, across: int, length: int, slack: int) -> Band | None:
        """None for a target that is out of range, or further than `slack` outside the arc."""
        for x1, y1, x2, y2 in self.wedges:
            is_between = along * y1 - across * x1 <= slack and across * x2 - along * y2 <= slack
            if is_between and along * (x1 + x2) + across * (y1 + y2) > 0:
                break
        else:
            if self.wedges:
                return None
        if length >= self.least:
            for band, limit in self.limits:
                if length <= limit:
                    return band
        return None

    def worth(self, band: Band, facing: Facing, paces: tuple[int, int, bool], change: int) -> int:
        """Thousandths of the target for each action."""
        if paces not in self._for_paces:
            self._for_paces[paces] = self._bonus_at(paces) - self._bonus_at((0, 0, False))
        die, bonus = self._at_rest
        bonus += self._for_paces[paces]
        harm, triggers = self._hits.get((band, facing)) or self._hit(band, facing)
        figures, weapon = self.state.figures, self.gun.weapon
        may_aim = isinstance(self.unit, Character) or not paces[0]
        spare = bonus + change - firing.NEEDED[band]
        how = figures.unaimed, figures.margin_per_hit, weapon.linked, weapon.recharge
        return _rate(die, spare, harm, triggers, may_aim, *how)

    @cached
    def _at_rest(self) -> tuple[int, int]:
        """The die, and all that is added to it but for the weapon's own class, when neither has moved."""
        state, weapon = self.state, self.gun.weapon
        platform, target = _at_a_pace(self.unit, 0, False), _at_a_pace(self.target, 0, False)
        seeing, clock = Seeing(dim=state.scenario.light == "dim"), state.clock
        roll = firing.to_hit(
            self.shooter, platform, weapon, target, target, Trigger(), "long", seeing, clock, state.figures
        )
        return roll.die, roll.bonus - self._weapon_bonus(Trigger(), "long")

    def _bonus_at(self, paces: tuple[int, int, bool]) -> int:
        platform, target = _at_a_pace(self.unit, paces[0], False), _at_a_pace(self.target, paces[1], paces[2])
        return firing.target_bonus(self.shooter, platform, target, self.state.figures)

    def _weapon_bonus(self, trigger: Trigger, band: Band) -> int:
        is_heavy = self.state.figures.full_auto_is_heavy
        return firing.weapon_bonus(self.gun.weapon.grade, trigger, band, is_heavy)

    def _hit(self, band: Band, facing: Facing) -> tuple[int, tuple[tuple[Trigger, int], ...]]:
        weapon, triggers = self.gun.weapon, [Trigger()]
        if weapon.automatic and self.gun.rounds >= automatic.BURST_ROUNDS:
            triggers.append(Trigger("burst", automatic.BURST_ROUNDS))
            triggers.append(Trigger("full_auto", automatic.most_rounds(self.gun)))
        hit = Hit(
            self.target,
            firing.damage_at(weapon, band),
            piercing=weapon.piercing,
            point_blank=band == "point_blank",
            facing=facing,
            mounted=self.shooter.mount is not None,
            explosive=bool(weapon.blast_m),
        )
        self._hits[band, facing] = (
            harm_of(hit),
            tuple((each, self._weapon_bonus(each, band)) for each in triggers),
        )
        return self._hits[band, facing]


class Gunnery:
    """All the guns of a unit against one target. A pace is mph, or on foot 1 for having walked."""

    def __init__(self, state: State, unit: Unit, target: Unit, prize: int) -> None:
        self.state, self.target, self.prize = state, target, prize
        self.arms = [_Arm(state, unit, shooter, gun, target) for shooter, gun in _guns_of(state, unit)]
        self._sizes, self._slack = _radius(unit) + _radius(target), _radius(target) * _ONE
        self._reach = max((arm.limits[-1][1] for arm in self.arms), default=-self._sizes - 1)
        self._worths: dict[tuple[Aspect, int, int, bool, bool, int], int] = {}

    def aspect(self, mine: Pose, theirs: Pose) -> Aspect | None:
        """None when no gun bears. Sight is not tested."""
        dx, dy = theirs[0][0] - mine[0][0], theirs[0][1] - mine[0][1]
        length = isqrt(dx * dx + dy * dy) - self._sizes
        if length > self._reach:
            return None
        cos, sin = DIRECTIONS[mine[1]]
        along, across = (dx * cos + dy * sin) // _ONE, (dy * cos - dx * sin) // _ONE
        bands = tuple([arm.band(along, across, max(0, length), self._slack) for arm in self.arms])
        if not any(bands):
            return None
        if isinstance(self.target, Character):
            return bands, "front"
        cos, sin = DIRECTIONS[theirs[1]]
        along, chassis = dx * cos + dy * sin, self.target.chassis
        if abs(dy * cos - dx * sin) * chassis.length_mm > abs(along) * chassis.width_mm:
            return bands, "side"
        return bands, "rear" if along > 0 else "front"

    def worth(
        self,
        aspect: Aspect,
        pace: int,
        their_pace: int,
        stunted: bool = False,
        covered: bool = False,
        driver_busy: int = 0,
    ) -> int:
        """For each phase. `driver_busy` is 1 if the driver's shot is half of a dual action, 2 for none."""
        key = aspect, pace, their_pace, stunted, covered, driver_busy
        worth = self._worths.get(key)
        if worth is None:
            best: dict[str, int] = {}
            cover = self.state.figures.behind_cover if covered else 0
            for arm, band in zip(self.arms, aspect[0], strict=True):
                if band and not (arm.drives and driver_busy > 1):
                    change = cover + DUAL if arm.drives and driver_busy else cover
                    shot = arm.worth(band, aspect[1], (pace, their_pace, stunted), change)
                    best[arm.shooter.id] = max(shot, best.get(arm.shooter.id, 0))
            worth = self._worths[key] = sum(best.values()) * self.prize // 100
        return worth


def line_of_fire(state: State, viewer: Shape, target: Shape) -> Sight | None:
    """Past the terrain alone: vehicles will have moved by the time of the shot."""
    lengths = state.figures.reach_mm * MM, state.figures.brink_mm * MM
    return outlook_on(state.board, viewer, target, (), *lengths).clear_line


def pace_of(unit: Unit) -> int:
    return unit.mph if isinstance(unit, Vehicle) else min(1, unit.walked)


def _guns_of(state: State, unit: Unit) -> list[tuple[Character, Gun]]:
    """Each gun that is ready, with whoever would fire it."""
    guns = []
    for one in state.crew_of(unit) if isinstance(unit, Vehicle) else [unit]:
        if not is_able(one, state.clock + PHASES // 2):
            continue
        has_a_hand = True
        if isinstance(unit, Vehicle):
            working = [each for each in mounts_of(unit, one.id) if not why_not_work(unit, each)]
            guns += [(replace(one, mount=each), unit.guns[each]) for each in working]
            has_a_hand = unit.driver != one.id or (one.gun is not None and one.gun.weapon.hands == 1)
        if one.gun and has_a_hand:
            guns.append((replace(one, mount=None), one.gun))
    return [(one, gun) for one, gun in guns if not why_not_aim(one, gun, state.clock)]


@lru_cache(maxsize=64)
def _known_paces(
    figures: Figures, shooter: Kind, is_mounted: bool, target: Kind
) -> dict[tuple[int, int, bool], int]:
    """What the two units' paces add to a roll, which is alike for every gun. Filled as it is needed."""
    return {}


def _radius(unit: Unit) -> int:
    if isinstance(unit, Character):
        return unit.sheet.radius
    return (unit.chassis.length_mm + unit.chassis.width_mm) * MM // 4


def _at_a_pace(unit: Unit, pace: int, stunted: bool) -> Unit:
    if isinstance(unit, Character):
        return replace(unit, walked=pace)
    return replace(unit, mph=pace, moved_at_mph=pace, stunted=stunted)


@lru_cache(maxsize=16384)
def _rate(
    die: int,
    spare: int,
    harm: int,
    triggers: tuple[tuple[Trigger, int], ...],
    may_aim: bool,
    unaimed: int,
    margin_per_hit: int,
    linked: int,
    recharge: int,
) -> int:
    """The best harm for each action, of all the ways to aim and fire. `spare` is the bonus less the need."""
    best = 0
    for trigger, bonus in triggers:
        for aims in range(MOST_AIM + 1 if may_aim else 1):
            total = spare + bonus + (aims or unaimed)
            if trigger.mode == "full_auto":
                rounds = max(1, min(trigger.rounds, (die + total) // (2 * margin_per_hit)))
                done = of_several(harm, rounds) * _SAVES_AMMUNITION // 100
            else:
                done = of_several(harm, 2 if trigger.mode == "burst" else linked)
            actions = 1 + max(aims, recharge // 2)
            best = max(best, done * firing.hitting_faces(die, total, 0) // (die * actions))
    return best
