"""A driver's look ahead: a beam search, phase by phase, over steering, speed and stunts.

A line of moves is worth the fire that it gives and takes, the collisions and hazards on the way, and the
prospects from where it ends.
"""

from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from game.board.geometry import CM, HEADINGS, offset, side_of
from game.board.shapes import boxes_meet, grown
from game.bots import perils
from game.bots.goals import Goal
from game.bots.prospects import Prospects
from game.bots.roads import MOST_ROOM
from game.bots.thinking import Thinking
from game.bots.tracks import Track, Turn, tracks_of
from game.bots.traffic import Fire, Meeting, Traffic
from game.plotting.timetable import Moment
from game.rules import driving
from game.rules.chart import MOVE, MPH_PER_FACTOR, PHASES, moves_in_phase, vehicle_factor
from game.rules.driving import Pose
from game.rules.estimates import WHOLE
from game.rules.units import Vehicle
from game.rules.vehicles import performance

_STRAIGHT: Turn = (0, None)
_PATCHES = {"mines": 450, "spikes": 60, "wire": 100}  # in thousandths of the vehicle
_RECKLESS = 150  # a turn that would lose this much of the vehicle is tried only when nothing else is clear
_TURNS_KEPT = 3
_GLANCE_PHASES, _GLANCE_LINES = 4, 2
_FUSS = 4  # what any steering, stunt or change of speed must gain
_FREE, _DUAL, _BUSY = range(3)  # what is left of the driver's action


class Move(Struct, frozen=True, gc=False):
    clock: int
    turn: Turn
    mph: int | None = None
    target: str | None = None
    collides: bool = False


class Line(Struct, gc=False):
    """Some moves, and where they lead."""

    moves: tuple[Move, ...]
    pose: Pose
    mph: int
    worth: int = 0  # so far
    rank: int = 0  # with its prospects
    leg: int = 0  # how many of its zones it has reached
    room: int = MOST_ROOM
    stunted: bool = False
    action: int = _FREE
    moves_due: int = 0  # in this phase
    is_over: bool = False  # it has arrived, or left the table


class Driver:
    def __init__(self, thinking: Thinking, vehicle: Vehicle, goal: Goal, moment: Moment) -> None:
        """`moment` is that of its next move."""
        self.thinking, self.vehicle, self.goal, self.moment = thinking, vehicle, goal, moment
        self.weights, state = thinking.weights, thinking.state
        if not state.figures.orders_stand:  # it will look again before every move, so a glance will do
            self.weights = replace(self.weights, phases_ahead=_GLANCE_PHASES, lines_kept=_GLANCE_LINES)
        self.last = moment.clock + self.weights.phases_ahead - 1
        self.figures, self.prize = state.figures, thinking.prize(vehicle)
        self.able, self.grip = performance(vehicle, state.figures), perils.grip_of(state, vehicle)
        self.tracks = tracks_of(state.board, vehicle)
        self.traffic = Traffic(thinking, vehicle, moment.clock, self.last)
        self.prospects = Prospects(thinking, vehicle, goal, self.traffic)
        area = grown(vehicle.base.bounds, self.weights.phases_ahead * MOVE)
        self.patches = [each for each in state.patches if boxes_meet(each.shape.bounds, area)]
        # Of two turns that are as good, the one toward the middle is taken, as it would be in a mirror.
        ahead = offset(vehicle.position, vehicle.heading, MOVE)
        middle = self.tracks.roads.middle
        self.hand = side_of(vehicle.position, ahead, middle) or side_of(vehicle.position, ahead, goal.at)
        self._troubles: dict[tuple[Turn, str, tuple[str, ...], int], int] = {}
        self._turns: dict[tuple[int, bool], list[Turn]] = {}
        self._sorted_turns: dict[tuple[int, bool], tuple[list[Turn], list[Turn]]] = {}
        self._places: dict[tuple[int, Pose, int], tuple[int, int, int]] = {}
        self._speeds: dict[int, list[int]] = {}
        self._fires: dict[tuple[Pose, int], Fire] = {}

    def best(self, pose: Pose, mph: int) -> Line:
        moment = self.moment
        action = _FREE if moment.may_act else _BUSY
        lines = [Line((), pose, mph, action=action, moves_due=moment.left + 1 if mph else 0)]
        for clock in range(moment.clock, self.last + 1):
            if clock > moment.clock:
                phase = (clock - 1) % PHASES + 1
                for line in lines:
                    line.action = _FREE
                    line.moves_due = 0 if line.is_over else moves_in_phase(vehicle_factor(line.mph), phase)
            while any(line.moves_due for line in lines):
                lines = self._after_a_move(lines, clock)
                if any(line.moves_due for line in lines):
                    lines = self._kept(lines, clock)
            for line in lines:
                line.worth += self._phase_worth(line, clock)
            lines = self._kept(lines, clock)
        return max(lines, key=lambda line: line.rank - self._dead_end(line))

    def _kept(self, lines: list[Line], clock: int) -> list[Line]:
        """The best few, and the best at each speed: a slower line may be the only one to make a bend."""
        for line in lines:
            line.rank = self._rank(line, clock)
        lines.sort(key=attrgetter("rank"), reverse=True)
        most, kept, others = self.weights.lines_kept, list[Line](), list[Line]()
        factors, ways = set[int](), set[tuple[int, int]]()
        for line in lines:
            factor = vehicle_factor(line.mph)
            if factor not in factors and len(kept) < (most + 1) // 2:
                kept.append(line)
            elif (line.pose[1], factor) not in ways:
                others.append(line)
            factors.add(factor)
            ways.add((line.pose[1], factor))
        return kept + others[: most - len(kept)]

    def _rank(self, line: Line, clock: int) -> int:
        place = self._places.get((line.leg, line.pose, clock))
        if place is None:
            place = self._places[line.leg, line.pose, clock] = self.prospects.of_the_place(
                line.leg, line.pose, clock
            )
        worth, left, useful = place
        return (
            line.worth
            + worth
            + self.prospects.of_the_speed(line.mph, line.room, left, useful, self.able.braking)
        )

    def _after_a_move(self, lines: list[Line], clock: int) -> list[Line]:
        """Each line goes on by its best turn, and the best lines by a few more."""
        onward, spare = [line for line in lines if not line.moves_due], list[tuple[Line, Track]]()
        for line in lines:
            if line.moves_due:
                turned, collided = self._turned(line, clock)
                turned.sort(key=_rank_of, reverse=True)
                plain = [each for each in turned if not each[1].turn[1]]
                onward += collided if turned else [*collided, self._into_the_wall(line, clock)]
                onward += [each[0] for each in turned if each[1].turn[1]][:1]
                for moved, track in plain[:1]:
                    onward += [moved, *self._at_other_speeds(moved, track)]
                spare += plain[1:_TURNS_KEPT]
        spare.sort(key=_rank_of, reverse=True)
        for place, (moved, track) in enumerate(spare[: self.weights.lines_kept]):
            onward.append(moved)
            if place < self.weights.lines_kept // 2:
                onward += self._at_other_speeds(moved, track)
        return onward

    def _turned(self, line: Line, clock: int) -> tuple[list[tuple[Line, Track]], list[Line]]:
        """What a further move makes of a line: by each turn that is clear, and by each that collides."""
        near = self.traffic.near(line.pose, line.mph, clock)
        turned, collided, is_open = list[tuple[Line, Track]](), list[Line](), False
        for turns in self._choices(line, clock):
            for turn in turns:
                track = self.tracks.track(self.vehicle, line.pose, turn)
                if track.is_walled or (track.leaves and not self._is_home(line, track)):
                    continue
                if near and (meeting := self.traffic.meeting(track, line.mph, near)):
                    collided.append(self._collided(line, Move(clock, turn, collides=True), track, meeting))
                    continue
                moved = self._moved(line, track, clock)
                moved.rank = self._rank(moved, clock)
                turned.append((moved, track))
                is_open = is_open or not turn[1]
                may_swipe = near and turn == _STRAIGHT and line.action == _FREE and self.weights.stunts
                if may_swipe and (swipe := self.traffic.sideswipe(track, line.mph, near)):
                    move = Move(clock, (0, "sideswipe"), target=swipe[0], collides=True)
                    collided.append(self._collided(line, move, track, swipe[1]))
            if is_open:
                break
        collided.sort(key=attrgetter("worth"), reverse=True)
        return turned, collided[:1]

    def _choices(self, line: Line, clock: int) -> Iterator[list[Turn]]:
        """The turns and stunts that are worth a look; and then those for when none of them is clear."""
        mph, may_act = line.mph, line.action == _FREE
        if (mph, may_act) not in self._sorted_turns:
            steers, most = self._steers(mph, may_act), _RECKLESS * self.prize // 100
            usual = [turn for turn in steers if self._trouble(turn, "", (), mph) < most]
            self._sorted_turns[mph, may_act] = usual, [turn for turn in steers if turn not in usual]
        usual, desperate = self._sorted_turns[mph, may_act]
        stunts: list[Turn] = []
        if may_act and self.weights.stunts:
            order = 1 if self.hand >= 0 else -1
            drifts: list[Turn] = [(0, "drift_right"), (0, "drift_left")]
            swerves: list[Turn] = [(0, "swerve_right"), (0, "swerve_left")]
            u_turns: list[Turn] = [(0, "u_turn_right"), (0, "u_turn_left")]
            desperate = desperate + swerves[::order]
            is_shot_at = self.figures.after_a_stunt and any(each[3] for each in self._fire(line.pose, clock))
            if is_shot_at or line.room < 2 * MOVE:
                stunts += drifts[::order]
            if mph <= driving.U_TURN_MPH and self.able.steering > self.figures.steer_degrees:
                stunts += u_turns[::order]
            may_bootleg = mph in driving.BOOTLEGGER_MPH and self.vehicle.kind == "car"
            if may_bootleg and not self.prospects.of_the_place(line.leg, line.pose, clock)[2]:
                stunts.append((0, "bootlegger"))
        yield usual + stunts
        yield desperate

    def _steers(self, mph: int, may_act: bool) -> list[Turn]:
        if (mph, may_act) not in self._turns:
            sharpest = self.able.steering if may_act else min(self.able.steering, self.figures.steer_degrees)
            hand = 1 if self.hand >= 0 else -1
            angles = [each for each in (15, 30, 45, 60, 90) if each <= sharpest]
            self._turns[mph, may_act] = [
                _STRAIGHT,
                *((way * each, None) for each in angles for way in (hand, -hand)),
            ]
        return self._turns[mph, may_act]

    def _moved(self, line: Line, track: Track, clock: int) -> Line:
        (steer, manoeuvre), mph, pose = track.turn, line.mph, track.end
        worth, action, room = line.worth + self._track_worth(track, mph), line.action, track.room
        if manoeuvre in driving.DRIFTS and mph <= self.figures.safe_mph.drift:
            action = _DUAL
        elif manoeuvre or abs(steer) > self.figures.steer_degrees:
            action = _BUSY
        if manoeuvre == "bootlegger":
            worth -= perils.bootlegger_loss(self.grip, mph) * self.prize // 100
            pose, mph, room = (pose[0], (pose[1] + HEADINGS // 2) % HEADINGS), 0, MOST_ROOM
        leg, is_over = line.leg, False
        if not self.goal.stays and (track.leaves or self.prospects.is_in(leg, pose)):
            leg += 1
            is_over = leg == len(self.prospects.zones)
        moves, due = (*line.moves, Move(clock, track.turn)), line.moves_due - 1 if mph and not is_over else 0
        return Line(moves, pose, mph, worth, 0, leg, room, manoeuvre is not None, action, due, is_over)

    def _at_other_speeds(self, moved: Line, track: Track) -> Iterator[Line]:
        if moved.action != _FREE or moved.is_over:
            return
        # A dual action makes a hazard roll worse, so with one to make the driver gives up the shot.
        action = _BUSY if self._trouble(track.turn, track.ground, (), moved.mph) else _DUAL
        for mph in self._speeds_from(moved.mph):
            moves = (*moved.moves[:-1], Move(moved.moves[-1].clock, track.turn, mph))
            due, worth = moved.moves_due, moved.worth - _FUSS
            if not mph:
                due, worth = 0, worth if self.goal.stays else worth - self.weights.stalled * self.prize // 100
            yield Line(moves, moved.pose, mph, worth, 0, moved.leg, moved.room, False, action, due)

    def _speeds_from(self, mph: int) -> list[int]:
        """The fastest that it can reach, the next factor down, and the slowest."""
        if mph not in self._speeds:
            vehicle = replace(self.vehicle, mph=mph, braked=0)
            reach, factor = driving.speed_range(vehicle, self.figures), vehicle_factor(mph)
            wanted = (vehicle_factor(reach[-1]), factor - 1, vehicle_factor(reach[0]))
            speeds = [max(reach[0], min(reach[-1], self._best_in_band(each))) for each in wanted]
            if vehicle_factor(reach[-1]) == factor:
                speeds[0] = reach[-1]
            self._speeds[mph] = [each for each in dict.fromkeys(speeds) if each != mph]
        return self._speeds[mph]

    def _best_in_band(self, factor: int) -> int:
        """Every speed of a factor makes the same moves, so it stays under any safe speed that it can."""
        top, safe = factor * MPH_PER_FACTOR, self.figures.safe_mph
        limits = (*safe.turns[:3], safe.off_road)
        return min([each for each in limits if top - MPH_PER_FACTOR < each < top], default=top)

    def _collided(self, line: Line, move: Move, track: Track, meeting: Meeting) -> Line:
        worth = line.worth + meeting.worth - self._trouble(track.turn, track.ground, (), line.mph)
        is_stunt = move.turn[1] is not None
        action = _BUSY if is_stunt else line.action
        return Line(
            (*line.moves, move), meeting.pose, meeting.mph, worth, 0, line.leg, MOVE, is_stunt, action
        )

    def _into_the_wall(self, line: Line, clock: int) -> Line:
        moves = (*line.moves, Move(clock, _STRAIGHT, collides=True))
        return Line(moves, line.pose, 0, line.worth - self._crash_cost(line), leg=line.leg)

    def _crash_cost(self, line: Line) -> int:
        if self.tracks.track(self.vehicle, line.pose, _STRAIGHT).leaves:
            return 2 * WHOLE * self.prize // 100
        return perils.wall_cost(self.thinking, replace(self.vehicle, mph=line.mph))

    def _dead_end(self, line: Line) -> int:
        """The cost of a line that ends where no move is clear."""
        if line.is_over or not line.mph or line.room > 2 * MOVE:
            return 0
        costs = [self._crash_cost(line)]
        for turn in self._steers(line.mph, False):
            track = self.tracks.track(self.vehicle, line.pose, turn)
            if not track.is_walled and (not track.leaves or self._is_home(line, track)):
                costs.append(self._trouble(turn, track.ground, (), line.mph))
        return min(costs)

    def _is_home(self, line: Line, track: Track) -> bool:
        """Whether a move off the table gains its last objective on the way."""
        zones = self.prospects.zones
        is_last = not self.goal.stays and line.leg + 1 == len(zones) and self.prospects.is_last_zone
        return is_last and track.covers(zones[-1])

    def _track_worth(self, track: Track, mph: int) -> int:
        kinds = (
            tuple([each.kind for each in self.patches if track.covers(each.shape)]) if self.patches else ()
        )
        worth = -self._trouble(track.turn, track.ground, kinds, mph)
        if track.turn != _STRAIGHT:
            worth -= _FUSS
        return worth + self.traffic.running_down(track, mph)

    def _trouble(self, turn: Turn, ground: str, patches: tuple[str, ...], mph: int) -> int:
        """What the hazards of a move are likely to cost."""
        cost = self._troubles.get((turn, ground, patches, mph))
        if cost is None:
            hazards = perils.hazards_of(turn, ground, patches, self.figures)
            panic, loss = perils.odds_of_trouble(self.grip, hazards, mph)
            loss = loss * self.weights.lost_control // 100 + sum(_PATCHES.get(each, 0) for each in patches)
            cost = panic * self.weights.panic // WHOLE + loss * self.prize // 100
            self._troubles[turn, ground, patches, mph] = cost
        return cost

    def _phase_worth(self, line: Line, clock: int) -> int:
        """The fire that is given and taken in a phase's action step, and the worth of being there."""
        weights = self.weights
        if line.is_over:
            return 2 * self.prospects.a_centimetre * MOVE // CM + weights.in_the_zone
        given = taken = 0
        for giving, mine, taking, theirs, pace, covered in self._fire(line.pose, clock):
            if mine:
                given = max(given, giving.worth(mine, line.mph, pace, False, covered, line.action))
            if theirs:
                taken += taking.worth(theirs, pace, line.mph, line.stunted, covered)
        worth = (given * weights.road_fire - taken * weights.road_caution) // 100
        worth -= self.traffic.being_struck(line.pose, line.mph, clock)
        if self.goal.stays and self.prospects.is_in(0, line.pose):
            worth += weights.in_the_zone
        return worth

    def _fire(self, pose: Pose, clock: int) -> Fire:
        fire = self._fires.get((pose, clock))
        if fire is None:
            fire = self._fires[pose, clock] = self.traffic.fire(pose, clock)
        return fire


def _rank_of(turned: tuple[Line, Track]) -> int:
    return turned[0].rank
