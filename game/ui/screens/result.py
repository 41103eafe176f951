"""The result, with how each side fared and how its dice fell."""

from functools import partial

from pygame import Rect

from game.content.rule_sets import RULE_SETS
from game.engine.queries import losses, still_fighting
from game.records.report import verdict
from game.records.statistics import Tally, tallies
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Press, Tip
from game.ui.screens.picker import Picker, simple_to_large
from game.ui.screens.scenario_card import ScenarioCard
from game.ui.screens.screen import Dialog, Shell
from game.ui.session.game_session import GameSession
from game.ui.session.replay_session import ReplaySession

_COLUMNS = {
    "Points": 226,
    "In action": 286,
    "Lost": 342,
    "Damage taken": 420,
    "Hits / shots": 514,
    "Expected hits": 604,
    "Dice": 744,
}
_ROW, _MOST_SIDES = 46, 6
_LUCK = "Of rolls to hit, tests, contests and initiative. Fair dice land in the grey band two games in three."

_LEAST_LABEL = 100


class Result(Dialog):
    def __init__(self, shell: Shell, session: GameSession) -> None:
        super().__init__(shell)
        self.session, self.styles, self.tallies = session, session.styles, tallies(session.match)
        self.next = _next_scenario(session)

    def draw(self, canvas: Canvas) -> None:
        shell, session, state = self.shell, self.session, self.session.match.state
        assert state.ended
        sides = state.scenario.sides[:_MOST_SIDES]
        room = self.frame(canvas, (888, 262 + _ROW * len(sides)), "", leave="")
        colour = self.styles.colour(state.ended.winner) if state.ended.winner else theme.TEXT
        result, cause = verdict(state.ended, state.scenario, self.styles.name)
        if state.ended.reason == "conceded" and state.conceded:
            when = f"{state.scenario.turn_word} {state.ended.turn}"
            cause = f"{self.styles.name(state.conceded[-1])} conceded in {when}"
        canvas.text(
            result.upper(),
            (room.centerx, room.y - 46),
            46,
            colour,
            bold=True,
            width=room.width,
            anchor="midtop",
        )
        canvas.text(cause, (room.centerx, room.y + 14), 18, anchor="midtop")
        for title, x in _COLUMNS.items():
            canvas.text(title, (room.x + x, room.y + 60), 14, theme.QUIET, anchor="midtop")
        for number, side in enumerate(sides):
            row, tally = Rect(room.x, room.y + 82 + _ROW * number, room.width, _ROW - 4), self.tallies[side]
            canvas.box(row, theme.RAISED)
            canvas.emblem(self.styles.emblem(side), (row.x + 20, row.centery), 7, self.styles.colour(side))
            canvas.text(
                self.styles.name(side),
                (row.x + 38, row.centery),
                18,
                self.styles.colour(side),
                bold=True,
                width=160,
                anchor="midleft",
            )
            standing = sum(one.side == side for one in still_fighting(state))
            hits = f"{tally.hits} / {tally.shots}", f"{float(tally.hits_expected):.1f}"
            for figure, x in zip(
                (state.points.get(side, 0), standing, losses(state, side), tally.damage_taken, *hits),
                _COLUMNS.values(),
                strict=False,
            ):
                canvas.text(str(figure), (row.x + x, row.centery), 17, anchor="center")
            _draw_luck(canvas, Rect(row.right - 182, row.y, 172, row.height), tally)
        if session.recorder.path and not session.unsaved:
            record = f"Recorded as {session.recorder.path.name}"
            canvas.text(
                record, (room.centerx, room.bottom - 80), 14, theme.QUIET, width=room.width, anchor="midtop"
            )
        onward, go_on = session.sequel or ("Rematch", lambda: shell.show(session.rematch()))
        choices: dict[str, Press] = {onward: go_on}
        if self.next:
            following = {f"Next: {self.next.heading[0]}": partial(self._go_on_to, self.next)}
            choices = following | choices if session.bots_beaten else choices | following
        choices |= {
            "Watch replay": lambda: shell.show(ReplaySession(session.match, session.art, session.players)),
            "See the table": self.back,
            "Menu": partial(shell.show, None),
        }
        needs = [max(_LEAST_LABEL, canvas.width_of(label, 16, True)) for label in choices]
        spare, x = (room.width + 10 - sum(needs)) // len(needs), room.x
        for number, (label, press) in enumerate(choices.items()):
            area = Rect(x, room.bottom - 44, needs[number] + spare - 10, 42)
            canvas.button(label, area, press, None if number else theme.GOLD, 16)
            x += needs[number] + spare

    def _go_on_to(self, card: ScenarioCard) -> None:
        self.shell.rules = card.rules
        self.shell.show(Picker(self.shell, scenario=card.path))


def _next_scenario(session: GameSession) -> ScenarioCard | None:
    """After a shipped scenario, the next that has not been won, or else simply the next."""
    rules = session.match.scenario.rules
    paths = simple_to_large(rules) if rules in RULE_SETS else []
    if session.sequel or not session.art or session.art.path not in paths:
        return None
    place = paths.index(session.art.path)
    others = [ScenarioCard(path, True, rules) for path in (*paths[place + 1 :], *paths[:place])]
    return next((card for card in others if not card.beaten), others[0])


def _draw_luck(canvas: Canvas, area: Rect, tally: Tally) -> None:
    pips = f"{tally.pips} rolled, {float(tally.pips_expected):.0f} expected"
    canvas.text(pips, (area.centerx, area.y + 2), 14, anchor="midtop")
    scale = Rect(area.x, area.bottom - 15, area.width, 6)
    canvas.box(scale, theme.VOID, radius=3)
    canvas.box(scale.inflate(-scale.width * 2 // 3, 0), theme.RULE, radius=0)
    colour = theme.TEXT
    if abs(tally.luck) > 1:
        colour = theme.GOOD if tally.luck > 0 else theme.BAD
    canvas.disc((scale.centerx + scale.width / 6 * max(-3, min(3, tally.luck)), scale.centery), 5, colour)
    if canvas.spot("dice", area):
        rows = [("Dice", str(tally.dice)), ("Standard deviations from fair", f"{tally.luck:+.1f}")]
        canvas.tip = Tip(pips, rows, _LUCK)
