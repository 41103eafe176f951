"""What each event looks like.

`Cue.open` starts a beat's lead, and `Cue.land` shows what came of it. To show a new kind of event, give it
a case in `_burst` or `_word_for`, a hold in `beats`, and a sound in `shell.sound`.
"""

from collections import Counter
from collections.abc import Sequence

from pygame import Vector2

from game.board.geometry import CM, DEGREES_PER_HEADING, MM, Point
from game.engine import events as e
from game.engine.queries import State
from game.rules.driving import travel_heading
from game.rules.melee import best_melee_weapon
from game.rules.units import Character, Unit, Vehicle
from game.text import spoken
from game.ui.kit import theme
from game.ui.kit.theme import Colour
from game.ui.scene import particles as p
from game.ui.scene.beats import hold_of, lead_of, parties, where
from game.ui.scene.effects import Effects
from game.ui.scene.motion import Gait, Leg, shortest_turn

_WALK, _SKID, _SPIN, _ROLL, _FLUNG = 300, 420, 620, 800, 320  # milliseconds
_FLIGHT, _ROUND_GAP, _THROW, _LUNGE = 170, 45, 420, 170
_MOST_TRACERS = 5
_CRASHES = {"obstacle": "crashes", "head_on": "head-on", "sideswipe": "sideswipes", "scrape": "scrapes"}
_OUTWARD = Vector2(CM, 0)


class Cue:
    def __init__(self, effects: Effects, events: Sequence[e.Event], before: State, after: State) -> None:
        self.effects, self.events, self.before, self.after = effects, events, before, after

    def open(self) -> float:
        """Starts the lead. Returns the milliseconds until it lands."""
        effects = self.effects
        match lead := lead_of(self.events):
            case e.Moved() | e.Scattered():
                return self._travel(lead)
            case e.Skidded():
                self._tyre_smoke(lead.unit, lead.to, _SKID)
                return self._move(lead.unit, "slide", [lead.to], 0, _SKID)
            case e.Spun():
                at = self._unit(lead.unit).position
                self._tyre_smoke(lead.unit, at, _SPIN)
                return self._move(lead.unit, "slide", [at], lead.degrees, _SPIN)
            case e.RolledOver():
                at = self._unit(lead.unit).position
                for after in (0, _ROLL / 2):
                    effects.spray(p.Spark, 12, at, _OUTWARD * 7, p.FIRE, after=after)
                    effects.spray(p.Shard, 6, at, _OUTWARD * 8, p.STEEL, lasts=700, size=45, after=after)
                    effects.spray(p.Puff, 4, at, _OUTWARD * 5, p.DUST, lasts=700, size=2 * CM, after=after)
                return self._move(lead.unit, "roll", [at], 0, _ROLL)
            case e.Shot() if lead.rounds:
                return self._fire(lead.unit, self._ends_of(lead))
            case e.Suppressed():
                return self._fire(lead.unit, [*map(Vector2, (*lead.zone.points, lead.zone.centre))])
            case e.DoorShot():
                return self._fire(lead.unit, [Vector2(self.before.doors[lead.door].shape.centre)])
            case e.SceneryShot():
                return self._fire(lead.unit, [Vector2(lead.at)])
            case e.Thrown():
                start, end = Vector2(where(self.before, lead.unit)), self._deviation or lead.at
                self._face(lead.unit, end)
                effects.add(p.Lob(start, end - start, theme.GOOD, _THROW))
                return _THROW
            case e.Contested():
                return self._fight(lead)
        return 0

    def land(self, after: float = 0) -> None:
        for event in self.events:
            self._burst(event)
        self.tell(after)

    def tell(self, after: float = 0) -> None:
        """Floats the words. All the damage to a piece is one number."""
        damage: Counter[str] = Counter()
        for event in self.events:
            if isinstance(event, e.Struck):
                damage[event.unit] += event.damage
        for key, total in damage.items():
            unit = self._unit(key)
            at, whose = where(self.after, unit.id), "" if unit.id == key else "crew "
            if total:
                self._say(at, f"{whose}-{total}", theme.BAD, 18 if whose else 26, after)
            else:
                self._say(at, f"{whose}unharmed", theme.TEXT, 17, after)
        for event in self.events:
            if isinstance(event, e.DoorShot):
                at = self.before.doors[event.door].shape.centre
                self._say(at, f"-{event.damage}", theme.GOLD, 17, after)
            elif word := _word_for(event, self.after):
                size = 22 if isinstance(event, e.Fell | e.Wrecked) else 17
                self._say(where(self.after, word[0]), word[1], word[2], size, after)

    def _say(self, at: Point, text: str, colour: Colour, size: int, after: float) -> None:
        """Floats a word over a place, or under it if it would seem to be about someone else in the beat."""
        others = (where(self.after, key) for key in parties(self.events) if key)
        is_below = any(abs(x - at[0]) < 6 * CM and CM // 2 < at[1] - y < 10 * CM for x, y in others)
        self.effects.say(at, text, colour, size, after, is_below)

    @property
    def _deviation(self) -> Point | None:
        return next((each.to for each in self.events if isinstance(each, e.Deviated)), None)

    def _unit(self, key: str) -> Unit:
        """The figure that stood for a piece as the beat began, unless it came on during the beat."""
        state = self.before if key in self.before.characters or key in self.before.vehicles else self.after
        return state.unit_of(state.piece(key))

    def _face(self, key: str, point: Point) -> None:
        if isinstance(unit := self._unit(key), Character):
            self.effects.motion.face(unit, point)

    def _move(self, key: str, gait: Gait, path: Sequence[Point], turn: float, lasts: float) -> float:
        if self.effects.is_still:
            return 0
        unit, is_held = self._unit(key), bool(hold_of(self.events))
        leg = Leg(gait, [unit.position, *path], unit.heading * DEGREES_PER_HEADING, turn, lasts, is_held)
        return self.effects.motion.add(key, leg)

    def _travel(self, move: e.Moved | e.Scattered) -> float:
        unit = self._unit(move.unit)
        turn = shortest_turn((move.heading - unit.heading) * DEGREES_PER_HEADING)
        if isinstance(unit, Character):
            return self._move(unit.id, "walk", move.path[1:], turn, _WALK)
        part = min(1, Vector2(move.path[0]).distance_to(move.path[-1]) / (8 * CM) + abs(turn) / 180)
        lasts = max(90, part * 52_000 / (80 + unit.mph))
        if unit.mph > 30 and abs(turn) > 15:
            self._tyre_smoke(unit.id, move.path[-1], lasts)
        return self._move(unit.id, "drive", move.path[1:], turn, lasts)

    def _tyre_smoke(self, key: str, to: Point, lasts: float) -> None:
        unit = self._unit(key)
        size = 1.9 * CM if unit.kind == "car" else 1.1 * CM
        for step in range(5):
            at, after = Vector2(unit.position).lerp(to, step / 6), lasts * step / 5
            self.effects.spray(
                p.Puff, 2, at, _OUTWARD * size / 45, p.STEAM, lasts=560, size=size, after=after
            )

    def _ends_of(self, shot: e.Shot) -> list[Vector2]:
        """Where its rounds go: a miss passes clear of the target."""
        start, target = Vector2(where(self.before, shot.unit)), self._unit(shot.target)
        end, uniform = Vector2(self._deviation or target.position), self.effects.chance.uniform
        ahead = (end - start).normalize() if end != start else Vector2(1, 0)
        if not (shot.hit or self._deviation):
            wide = 4.6 * CM if target.kind == "car" else 2.2 * CM
            end += ahead * 3 * CM + ahead.rotate(90 if shot.roll % 2 else -90) * wide
        rounds = min(_MOST_TRACERS, shot.rounds)
        return [end, *(end + ahead.rotate(90) * uniform(-60, 60) for _ in range(rounds - 1))]

    def _fire(self, key: str, ends: list[Vector2]) -> float:
        effects, unit = self.effects, self._unit(key)
        self._face(key, (round(ends[0].x), round(ends[0].y)))
        weight = 1 if isinstance(unit, Vehicle) else 0
        muzzle = Vector2(unit.position).move_towards(ends[0], 2.8 * CM if unit.kind == "car" else 1.7 * CM)
        way = muzzle - unit.position
        if effects.is_still:
            effects.add(p.Line(muzzle, ends[0] - muzzle, theme.GOLD, 3 * _FLIGHT))
            return _FLIGHT
        effects.motion.jolt(unit.id, -way * 0.14, _FLIGHT)
        for number, end in enumerate(ends):
            after = number * _ROUND_GAP
            effects.add(p.Tracer(muzzle, end - muzzle, p.WHITE_HOT, 2 * _FLIGHT, weight, age=-after))
            effects.add(p.Puff(muzzle, way * 0.2, p.FIRE, 130, (1.2 + 0.6 * weight) * CM, age=-after))
            effects.spray(p.Spark, 3, muzzle, way, p.WHITE_HOT, spread=25, lasts=130, after=after)
            effects.spray(p.Puff, 1, end, _OUTWARD, p.DUST, size=0.9 * CM, after=after + _FLIGHT)
        return _FLIGHT + _ROUND_GAP * (len(ends) - 1) / 2

    def _fight(self, contest: e.Contested) -> float:
        """The attacker lunges, and so does a defender who wins and strikes back."""
        effects, pair = self.effects, [self._unit(contest.unit), self._unit(contest.opponent)]
        struck = {each.unit for each in self.events if isinstance(each, e.Struck)}
        for one, other in (pair, pair[::-1]):
            self._face(one.id, other.position)
            way = Vector2(one.position).move_towards(other.position, CM) - one.position
            if not effects.is_still and (one is pair[0] or contest.unit in struck):
                effects.motion.jolt(one.id, way * 0.8, 2 * _LUNGE)
                if isinstance(one, Character) and best_melee_weapon(one):
                    effects.add(p.Slash(Vector2(one.position), way * 2.9, theme.TEXT, 2 * _LUNGE, age=-60))
        if not struck:
            between = Vector2(pair[0].position).lerp(pair[1].position, 0.5)
            effects.spray(p.Spark, 10, between, _OUTWARD * 2.5, p.WHITE_HOT, after=_LUNGE)
        return _LUNGE

    def _burst(self, event: e.Event) -> None:
        effects = self.effects
        match event:
            case e.Struck():
                self._strike(event)
            case e.Crashed():
                self._crash(event)
            case e.Broke():
                effects.spray(p.Shard, 10, event.gap.centre, _OUTWARD * 5, p.DUST, lasts=600, size=45)
            case e.Wrecked():
                self._blast(self.after.vehicles[event.unit].position, 6 * CM)
            case e.Exploded() if any(isinstance(each, e.SmokeLaid) for each in self.events):
                effects.spray(p.Puff, 8, event.at, _OUTWARD * 4, p.STEAM, lasts=700, size=3 * CM)
            case e.Exploded():
                self._blast(event.at, event.radius)
            case e.CriticalHit():
                at = where(self.after, event.unit)
                effects.spray(p.Puff, 4, at, _OUTWARD * 2, p.FLAME, lasts=520, size=2 * CM)
                effects.spray(p.Shard, 8, at, _OUTWARD * 6, p.STEEL, lasts=700, size=45)
                effects.shake(6)
            case e.Fell():
                effects.add(p.Ring(Vector2(where(self.after, event.unit)), Vector2(), theme.BAD, 520, 3 * CM))
                effects.shake(4)
            case e.Scored(unit=str(key)) | e.Revealed(unit=key) | e.Treated(unit=key):
                effects.add(p.Ring(Vector2(where(self.after, key)), Vector2(), theme.GOLD, 520, 4 * CM))
            case e.Dived() | e.Shoved() | e.BailedOut() if not effects.is_still:
                is_thrown = not isinstance(event, e.BailedOut) or event.how == "thrown"
                landed = self.after.piece(event.unit)
                path = [where(self.after, self._unit(event.unit).id), event.to]
                if not isinstance(event, e.BailedOut):
                    path[0] = self._unit(event.unit).position
                degrees = landed.heading * DEGREES_PER_HEADING
                gait: Gait = "thrown" if is_thrown else "walk"
                effects.motion.add(event.unit, Leg(gait, path, degrees, 360 if is_thrown else 0, _FLUNG))

    def _strike(self, hit: e.Struck) -> None:
        effects, unit = self.effects, self._unit(hit.unit)
        at, (attacker, _) = Vector2(where(self.after, unit.id)), parties(self.events)
        away = at - self._unit(attacker).position if attacker else Vector2()
        away = away.normalize() * CM if away else Vector2(0, -CM)
        if isinstance(unit, Character) and hit.damage:
            effects.spray(p.Shard, 9, at, away * 3.5, p.BLOOD, spread=40, lasts=520, size=26)
        else:
            effects.spray(p.Spark, 9, at, -away * 4.5, p.FIRE, spread=80)
        if isinstance(unit, Vehicle) and hit.damage:
            effects.spray(p.Shard, 4, at, away * 5, p.STEEL, spread=70, lasts=560, size=34)
            effects.shake(3)
        effects.add(p.Puff(at, Vector2(), p.WHITE_HOT, 140, 1.4 * CM))
        if not effects.is_still:
            effects.motion.jolt(unit.id, away * 0.45, 220, flashes=bool(hit.damage))

    def _crash(self, crash: e.Crashed) -> None:
        effects, vehicle = self.effects, self.after.vehicles[crash.unit]
        ahead = _OUTWARD.rotate(travel_heading(self.before.vehicles[crash.unit]) * DEGREES_PER_HEADING)
        at = vehicle.position + ahead * vehicle.chassis.length_mm * MM / 2 / CM
        if crash.into:
            at = Vector2(vehicle.position).lerp(self.before.vehicles[crash.into].position, 0.5)
            if not effects.is_still:
                effects.motion.jolt(crash.into, ahead, 300, flashes=True)
        if crash.kind in ("sideswipe", "scrape"):
            for after in (0, 90, 180):
                effects.spray(p.Spark, 10, at, -ahead * 9, p.FIRE, spread=22, after=after)
        else:
            effects.spray(p.Spark, 22, at, ahead * 7, p.FIRE)
            effects.add(p.Ring(at, Vector2(), p.WHITE_HOT, 260, 4 * CM))
        effects.spray(p.Puff, 4, at, ahead * 3, p.DUST, lasts=650, size=2 * CM)
        effects.spray(p.Shard, 12, at, ahead * 8, p.STEEL, spread=120, lasts=750, size=45)
        effects.shake(9)

    def _blast(self, at: Point, radius: int) -> None:
        effects, size = self.effects, min(radius, 9 * CM)
        out = Vector2(size, 0)
        effects.spray(p.Puff, 6, at, out * 0.9, p.SOOT, lasts=1200, size=size * 0.6, after=120)
        effects.spray(p.Puff, 8, at, out * 0.75, p.FLAME, lasts=720, size=size * 0.55)
        effects.spray(p.Puff, 5, at, out * 0.45, p.FIRE, lasts=560, size=size * 0.45)
        effects.add(p.Puff(Vector2(at), Vector2(), p.WHITE_HOT, 260, size * 0.7))
        effects.add(p.Ring(Vector2(at), Vector2(), p.WHITE_HOT, 380, radius))
        effects.spray(p.Spark, 16, at, out * 1.8, p.FIRE, lasts=620)
        effects.spray(p.Shard, 12, at, out * 1.7, p.SOOT, lasts=900, size=55)
        effects.shake(11)


def _word_for(event: e.Event, state: State) -> tuple[str, str, Colour] | None:
    """Whom a word floats over, the word, and its colour."""
    match event:
        case e.Shot(hit=False) if event.rounds:
            return event.target, "miss", theme.TEXT
        case e.Scored(unit=str(unit)):
            return unit, f"+{event.points} pts" if event.points else "objective", theme.GOOD
        case e.Escaped():
            return event.unit, "escapes", theme.GOOD
        case e.Fumbled():
            return event.unit, "fumble", theme.GOLD
        case e.Contested(purpose="fight") if event.rolled.total < event.against.total:
            return event.opponent, "parries", theme.TEXT
        case e.Contested(purpose="fire" | "ability") if event.rolled.total < event.against.total:
            return event.unit, "held" if event.purpose == "fire" else "fails", theme.TEXT
        case e.Tested(purpose="edge" | "force" | "ability"):
            return (event.unit, "succeeds", theme.GOOD) if event.passed else (event.unit, "fails", theme.TEXT)
        case e.Tested(purpose="dive", passed=True):
            return event.unit, "dives clear", theme.GOOD
        case e.ControlLost():
            return event.unit, "out of control", theme.GOLD
        case e.ControlRegained():
            return event.unit, "recovers", theme.GOOD
        case e.HazardRolled(outcome="panic"):
            return event.unit, "panic brake", theme.GOLD
        case e.CriticalHit():
            return event.unit, f"critical: {spoken(event.part)}", theme.GOLD
        case e.Crashed():
            return event.unit, _CRASHES.get(event.kind, "rams"), theme.GOLD
        case e.Wrecked():
            return event.unit, "WRECKED", theme.BAD
        case e.Revealed():
            return event.unit, "revealed" if event.character else "decoy", theme.GOLD
        case e.Treated():
            return event.unit, f"+{event.healed}", theme.GOOD
        case e.Fell():
            one = state.characters[event.unit]
            return event.unit, f"crew {event.status}" if one.aboard else event.status.upper(), theme.BAD
        case e.Stunned() | e.Frozen() | e.Filmed() | e.Blinded():
            return event.unit, type(event).__name__.lower(), theme.GOLD
    return None
