"""One roll to hit one target: its solution, its odds, and what comes of it."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from game.board.cutting import crossing_point
from game.board.geometry import MM, centimetres, from_metres, toward
from game.board.shapes import Shape, gap, hull, overlaps
from game.board.sight import Sight
from game.caching import cached
from game.engine.combat.blasts import blast_odds, deviate, explode, harm_scenery, misses, warhead
from game.engine.combat.breaking import Harm, is_breakable
from game.engine.combat.flushing import turn_over
from game.engine.combat.hits import resolve_hit
from game.engine.combat.line_of_sight import gun_hit, look, outlook, seeing
from game.engine.combat.wounds import dropping, roll_location, strike
from game.engine.core.checks import refuse
from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.events import Cause, Fumbled, RoundsLanded, Shot
from game.errors import IllegalCommandError
from game.rules import automatic, firing
from game.rules.breaking import blast_damage, is_heavy
from game.rules.catalogue import Firearm
from game.rules.chart import MOVE
from game.rules.damage import Hit
from game.rules.firing import Trigger
from game.rules.odds import Landing, Odds, odds_of
from game.rules.rolls import Roll
from game.rules.units import Character, Unit, Vehicle
from game.rules.vehicles import bears_on

SHOT_GAP = 15 * MM  # to each side of a heavy round
_FLIES_ON = (None, "miss", "stray")  # a rocket that misses like this comes down somewhere


class ShotSolution(Struct, frozen=True, dict=True):
    state: State
    shooter: Character
    target: Unit
    weapon: Firearm
    distance: int
    band: firing.Band
    sight: Sight
    seeing: firing.Seeing
    trigger: Trigger = Trigger()

    @property
    def carrier(self) -> Unit:
        """The target's vehicle, or the target itself."""
        return self.state.unit_of(self.target)

    @cached
    def roll(self) -> Roll:
        state, platform = self.state, self.state.unit_of(self.shooter)
        how = self.trigger, self.band, self.seeing, state.clock, state.figures
        return firing.to_hit(self.shooter, platform, self.weapon, self.target, self.carrier, *how)

    def fired_with(self, trigger: Trigger) -> "ShotSolution":
        return self if trigger == self.trigger else replace(self, trigger=trigger)

    def bonus_with(self, trigger: Trigger) -> int:
        """The roll's bonus for a burst or full auto, without building a new roll."""
        grade, is_heavy = self.weapon.grade, self.state.figures.full_auto_is_heavy
        now = firing.weapon_bonus(grade, self.trigger, self.band, is_heavy)
        return self.roll.bonus - now + firing.weapon_bonus(grade, trigger, self.band, is_heavy)

    def is_possible_with(self, trigger: Trigger) -> bool:
        return firing.hitting_faces(self.roll.die, self.bonus_with(trigger), self.needed) > 0

    @property
    def needed(self) -> int:
        return firing.NEEDED[self.band]

    @property
    def is_possible(self) -> bool:
        roll = self.roll
        return firing.hits(roll.die, roll, self.needed)

    @property
    def chance(self) -> Fraction:
        return firing.hit_chance(self.roll, self.needed)

    @property
    def chance_of_a_stoppage(self) -> Fraction:
        return self._chance_to_fumble(lambda fumble: fumble in firing.STOPPAGES)

    @property
    def hit(self) -> Hit:
        hit = self._hit_on(self.state, self.target, self.sight)
        return replace(hit, point_blank=self.band == "point_blank", called=self.trigger.called)

    def odds(self, fired: Fraction = Fraction(1)) -> Odds:
        """`fired` is the chance that it comes to this roll at all."""
        landings = [replace(each, chance=each.chance * fired) for each in self._landings()]
        odds = odds_of(
            self.hit,
            landings,
            self.state.scenario.knockouts,
            self.state.figures,
            self.state.able_crew(self.target),
        )
        if not self.weapon.blast_m:
            return odds
        duds = self._chance_to_fumble(lambda fumble: fumble not in _FLIES_ON)
        near_misses = misses(self.state.board, self.carrier.position, (1 - self.chance - duds) * fired)
        blasts = blast_odds(self.state, warhead(self.weapon), self.target, near_misses)
        return odds + replace(blasts, hit=Fraction(0))

    @property
    def cone(self) -> Shape | None:
        """A shotgun's pattern, which widens from its muzzle to the target."""
        pattern = firing.pattern_at(self.weapon, self.band)
        if pattern is None or self.sight.walls:
            return None
        (x, y), (dx, dy) = (
            self.sight.end,
            (b - a for a, b in zip(self.sight.start, self.sight.end, strict=True)),
        )
        edges = (toward((x, y), (x - s * dy, y + s * dx), from_metres(pattern.width_m) // 2) for s in (1, -1))
        return hull([self.sight.start, *edges])

    def in_the_pattern(self, spared: Sequence[str] = ()) -> list[tuple[Unit, Sight]]:
        """Who else a shotgun strikes when it hits."""
        cone = self.cone
        if cone is None:
            return []
        return self._in_sight(
            self.state, [u for u in self._others(self.state, spared) if overlaps(cone, u.base)]
        )

    def harm_on_the_way(self) -> list[Harm]:
        """What a hit does to the cover that it passes: any gun's to a barrel, a heavy one's to the rest."""
        state, harms = self.state, list[Harm]()
        for each in (*self.sight.walls, *self.sight.low_cover) if state.figures.scenery_breaks else ():
            if is_breakable(state, each) and (each.blast or is_heavy(self.weapon)):
                damage = blast_damage(
                    firing.damage_at(self.weapon, self.band), each, state.material(each).points
                )
                at = crossing_point(each.shape, self.sight.start, self.sight.end)
                harms += [Harm(each, damage, at, SHOT_GAP)] if damage else []
        return harms

    def fire(self, referee: Referee, spared: Sequence[str] = ()) -> bool:
        """Roll it, and return whether the gun can go on. Strays and patterns leave the `spared` alone."""
        roll, unit, trigger = self.roll, self.shooter.id, self.trigger
        rolled = roll.throw(referee.dice)
        face = referee.dice.roll(firing.FUMBLE_DIE) if rolled.roll == firing.FUMBLE_FACE else 0
        fumble = self._fumble(face) if face else None
        hit = firing.hits(rolled.roll, roll, self.needed)
        referee.emit(
            Shot(
                unit,
                self.target.id,
                self.weapon.name,
                self.distance,
                self.band,
                rolled.die,
                rolled.roll,
                rolled.modifiers,
                self.needed,
                hit,
                0 if fumble == "misfire" else trigger.rounds,
                trigger.mode,
                trigger.called,
            )
        )
        if hit:
            self._land(referee, rolled.total - self.needed, spared)
        elif fumble:
            referee.emit(Fumbled(unit, face, fumble))
            self._suffer(referee, fumble, spared)
        if self.weapon.blast_m and not hit and fumble in _FLIES_ON:
            explode(referee, warhead(self.weapon), deviate(referee, self.carrier.position))
        return fumble not in firing.STOPPAGES

    def _landings(self) -> Iterator[Landing]:
        roll, mode = self.roll, self.trigger.mode
        for face in range(1, roll.die + 1):
            if not firing.hits(face, roll, self.needed):
                continue
            chance, margin = Fraction(1, roll.die), face + roll.bonus - self.needed
            if mode == "burst":
                yield from (Landing(chance / 6, automatic.burst_hits(d6), margin) for d6 in range(1, 7))
            elif mode == "full_auto":
                yield Landing(
                    chance, automatic.full_auto_hits(margin, self.trigger.rounds, self.state.figures)
                )
            else:
                yield Landing(chance, self.weapon.linked, margin)

    def _land(self, referee: Referee, margin: int, spared: Sequence[str]) -> None:
        rounds = 1
        if self.trigger.mode == "burst":
            d6 = referee.dice.roll(6)
            rounds = automatic.burst_hits(d6)
            referee.emit(RoundsLanded(self.target.id, rounds, d6))
        elif self.trigger.mode == "full_auto":
            rounds, margin = automatic.full_auto_hits(margin, self.trigger.rounds, self.state.figures), 0
            referee.emit(RoundsLanded(self.target.id, rounds, None))
        elif self.weapon.linked > 1:
            referee.emit(RoundsLanded(self.target.id, rounds := self.weapon.linked, None))
        caught_too = self.in_the_pattern(spared)
        resolve_hit(referee, self.hit, "shot", rounds, margin)
        for other, sight in caught_too:
            self._catch(referee, other, sight, "pattern")
        harm_scenery(referee, self.harm_on_the_way(), "shot")
        if self.weapon.blast_m:
            explode(referee, warhead(self.weapon), self.carrier.position, spared=self.carrier.id)

    def _suffer(self, referee: Referee, fumble: firing.Fumble, spared: Sequence[str]) -> None:
        if fumble == "drop":
            referee.emit(dropping(referee.state, self.shooter))
        elif fumble == "self_wound":
            light_wound = (referee.dice.roll(3),)
            strike(referee, self.shooter.id, "own_gun", roll_location(referee), light_wound)
        elif fumble == "stray" and not self.weapon.blast_m:
            state, line = referee.state, Shape((self.sight.start, self.sight.end))
            near = [
                u for u in self._others(state, spared) if gap(line, u.base) <= state.figures.stray_mm * MM
            ]
            for victim, sight in self._in_sight(state, sorted(near, key=lambda u: gap(line, u.base)))[:1]:
                self._catch(referee, victim, sight, "stray")

    def _catch(self, referee: Referee, unit: Unit, sight: Sight, cause: Cause) -> None:
        victim = turn_over(referee, unit)
        if victim and referee.state.in_action(victim):
            resolve_hit(referee, self._hit_on(referee.state, victim, sight), cause)

    def _hit_on(self, state: State, unit: Unit, sight: Sight) -> Hit:
        return gun_hit(state, self.shooter, self.weapon, self.band, unit, sight)

    def _fumble(self, face: int) -> firing.Fumble:
        return firing.fumble(face, self.trigger.mode, mounted=self.shooter.mount is not None)

    def _chance_to_fumble(self, counts: Callable[[firing.Fumble], bool]) -> Fraction:
        faces = range(1, firing.FUMBLE_DIE + 1)
        return Fraction(sum(counts(self._fumble(face)) for face in faces), len(faces) * self.roll.die)

    def _others(self, state: State, spared: Sequence[str]) -> list[Unit]:
        aside = state.unit_of(self.shooter).id, self.carrier.id, *spared
        return [unit for unit in state.units if unit.id not in aside and state.in_action(unit)]

    def _in_sight(self, state: State, units: list[Unit]) -> list[tuple[Unit, Sight]]:
        return [(unit, sight) for unit in units if (sight := look(state, self.shooter, unit))]


def solve_shot(state: State, shooter: Character, weapon: Firearm, target: Unit) -> ShotSolution:
    """A single shot as it stands, however hopeless. Refused when there is no shot at all."""
    platform, figures = state.unit_of(shooter), state.figures
    base = state.unit_of(target).base
    if isinstance(platform, Vehicle) and not bears_on(platform, shooter.mount, base, figures):
        whose = "the side windows'" if shooter.mount is None else "the gun's"
        refuse(f"{target.name} is outside {whose} arc")
    distance = gap(platform.base, base)
    if distance < weapon.least_spaces * MOVE:
        refuse(
            f"{target.name} is too near: the {weapon.name} needs {centimetres(weapon.least_spaces * MOVE)}"
        )
    band = firing.range_band(distance, weapon, figures)
    if band is None:
        raise IllegalCommandError(f"{target.name} is out of range, at {centimetres(distance)}")
    between = outlook(state, platform.base, base)
    sight = between.clear_line or (None if weapon.blast_m else between.straight_line)
    if sight is None:
        raise IllegalCommandError(f"{target.name} is out of sight")
    return ShotSolution(state, shooter, target, weapon, distance, band, sight, seeing(state, shooter, sight))
