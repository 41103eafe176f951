"""The six phases and who moves in each; during an action step, who acts."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from pygame import Rect

from game.board.geometry import CM, distance
from game.engine.events import Slot
from game.engine.queries import State, actor_of, chart_order, mover_of
from game.rules.chart import PHASES
from game.rules.order import why_acts_before, why_moves_before
from game.rules.units import BYSTANDERS, Unit
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.scene.miniatures import icon
from game.ui.session.history import Snapshot

NORTH = 18
_CHIP_WIDTH, _CHIP_HEIGHT = 22, 27
_LEAST_STEP = 14  # in a crowd, chips overlap
_TRAFFIC_WITHIN = 32 * CM  # four moves


class Strip:
    def __init__(self, snapshot: Snapshot, before: "Strip | None" = None) -> None:
        """It takes the phases to come from the strip `before`, if nothing that they depend on has changed."""
        self.state = state = snapshot.view
        self._paces = _paces(state)
        self._to_come: dict[int, tuple[Slot, ...]] = {}
        if before and before._paces == self._paces:
            self._to_come = before._to_come
        self._begun = snapshot.phases

    @cached_property
    def orders(self) -> dict[int, tuple[tuple[Slot, ...], State]]:
        """By phase: as it was for those that have begun, and at present speeds for the rest."""
        orders = {phase: (begun.order, then) for phase, (begun, then) in self._begun.items()}
        for phase in set(range(1, PHASES + 1)) - set(orders):
            if phase not in self._to_come:
                self._to_come[phase] = chart_order(self.state, phase)
            orders[phase] = self._to_come[phase], self.state
        return {
            phase: (tuple(slot for slot in order if slot.unit not in self._distant), then)
            for phase, (order, then) in sorted(orders.items())
        }

    @cached_property
    def _distant(self) -> set[str]:
        """The civilian traffic that is too far from every side's units to matter yet."""
        state = self.state
        places = [each.position for each in state.units if each.side != BYSTANDERS and state.in_action(each)]
        return {
            car.id
            for car in state.vehicles.values()
            if car.lane and all(distance(car.position, each) > _TRAFFIC_WITHIN for each in places)
        }

    def draw(self, canvas: Canvas, area: Rect) -> Unit | None:
        """Draws the strip. Returns the unit under the pointer."""
        state, pointed, x = self.state, None, area.x
        running = state.phase if state.step in ("move", "action") else 0
        shares = {phase: 0.75 + 0.1 * min(8, len(order)) for phase, (order, _) in self.orders.items()}
        if running:
            shares[running] = 2.2
        for phase, share in shares.items():
            cell, now = (
                Rect(x, area.y, area.width * share / sum(shares.values()) - 5, area.height),
                phase == running,
            )
            x = cell.right + 5
            canvas.box(cell, theme.RAISED if now else theme.VOID, theme.GOLD if now else None)
            title = f"PHASE {phase}"
            if now:
                title += ": MOVES" if state.step == "move" else ": ACTIONS"
            canvas.text(title, (cell.x + 7, cell.y + 1), 12, theme.GOLD if now else theme.QUIET, bold=True)
            acting = now and state.step == "action"
            pointed = (
                self._actors(canvas, cell) if acting else self._movers(canvas, cell, phase, now)
            ) or pointed
        return pointed

    def _movers(self, canvas: Canvas, cell: Rect, phase: int, now: bool) -> Unit | None:
        state, pointed, (order, then) = self.state, None, self.orders[phase]
        keys = [slot.unit for slot in order]
        if now and 0 < state.place <= len(state.queue):
            done = next((keys.index(key) for key in state.queue[state.place - 1 :] if key in keys), len(keys))
        else:
            done = len(keys) if state.turn and phase < state.phase else 0
        for number, chip in _chips(canvas, cell, state, keys, done, now):
            slot, unit = order[number], state.piece(keys[number])
            if slot.moves > 1:
                canvas.text(
                    str(slot.moves), (chip.right + 1, chip.bottom - 15), 12, bold=True, anchor="topright"
                )
            if canvas.spot(unit.name, chip):
                why = (
                    f"{word} {state.piece(keys[other]).name}: "
                    f"{_why_moves(then, [keys[place] for place in sorted((number, other))])}."
                    for word, other in _neighbours(number, keys)
                )
                canvas.tip, pointed = (
                    Tip(f"{number + 1}. {unit.name}", _rows(slot, phase), "\n".join(why)),
                    unit,
                )
        return pointed

    def _actors(self, canvas: Canvas, cell: Rect) -> Unit | None:
        state, pointed = self.state, None
        for number, chip in _chips(canvas, cell, state, state.queue, state.place - 1, True):
            one = state.characters[state.queue[number]]
            if canvas.spot(one.name, chip):
                why = (
                    f"{word} {state.characters[state.queue[other]].name}: "
                    f"{self._why_acts(*sorted((number, other)))}."
                    for word, other in _neighbours(number, state.queue)
                )
                rows = [("Initiative", str(state.initiative.get(one.id, "none")))]
                canvas.tip, pointed = (
                    Tip(f"{number + 1}. {one.name}", rows, "\n".join(why)),
                    state.unit_of(one),
                )
        return pointed

    def _why_acts(self, *places: int) -> str:
        state = self.state
        first, second = (state.characters[state.queue[place]] for place in places)
        if first.id not in state.initiative or state.initiative[first.id] < state.initiative.get(
            second.id, 0
        ):
            return "markers and ambushes come first"
        return why_acts_before(
            *(actor_of(state, one.id, state.initiative.get(one.id, 0)) for one in (first, second))
        )


def _paces(state: State) -> object:
    """What the order of moves depends on."""
    return (
        state.turn,
        state.initiative,
        [one for one in state.vehicles.values() if one.mph],
        [
            (
                one.id,
                one.status,
                one.aboard,
                one.damage,
                one.severed,
                one.stunned_through,
                one.sheet,
            )
            for one in state.characters.values()
        ],
    )


def _chips(
    canvas: Canvas, cell: Rect, state: State, keys: Sequence[str], done: int, now: bool
) -> Iterator[tuple[int, Rect]]:
    """Draws the units that there is room for, keeping the deciding one in sight."""
    step = max(_LEAST_STEP, min(_CHIP_WIDTH, (cell.width - 6 - _CHIP_WIDTH) // max(1, len(keys) - 1)))
    room = max(1, 1 + (cell.width - 6 - _CHIP_WIDTH) // step)
    if len(keys) > room:
        room -= 1  # the last place says how many more there are
    first = max(0, min(done - 1, len(keys) - room)) if now else 0
    for place, number in enumerate(range(first, min(len(keys), first + room + 1))):
        chip = Rect(cell.x + 4 + place * step, cell.y + 16, _CHIP_WIDTH, _CHIP_HEIGHT)
        if place == room:
            canvas.text(
                f"+{len(keys) - number}", (chip.right + 1, chip.centery), 11, theme.QUIET, anchor="midright"
            )
            return
        if now and number == done:
            canvas.box(chip, theme.RULE, theme.TEXT, radius=4)
        unit = state.unit_of(state.piece(keys[number]))
        canvas.place(icon(canvas, unit, 24, NORTH, faint=number < done), chip.center, "center")
        yield number, chip


def _why_moves(state: State, pair: list[str]) -> str:
    return why_moves_before(*(mover_of(state, state.piece(key)) for key in pair))


def _neighbours(number: int, keys: Sequence[str]) -> list[tuple[str, int]]:
    return [
        (word, other)
        for word, other in (("After", number - 1), ("Before", number + 1))
        if 0 <= other < len(keys)
    ]


def _rows(slot: Slot, phase: int) -> list[tuple[str, str]]:
    on_foot = slot.kind == "pedestrian"
    return [
        ("Speed", f"{slot.speed} {'cm' if on_foot else 'mph'}"),
        ("Speed factor", str(slot.factor)),
        ("Running skill" if on_foot else "Driving skill", str(slot.skill)),
        (f"Moves in phase {phase}", str(slot.moves)),
    ]
