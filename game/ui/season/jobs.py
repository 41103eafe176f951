"""The pages before a game: the two jobs on offer, and then the line-ups."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import Rect, Surface

from game.board.geometry import CM
from game.content.own_maps import find_art
from game.content.tiled import TiledMap
from game.engine.match import Match
from game.engine.queries import Scenario
from game.errors import BlacktopError
from game.records.report import side_name
from game.records.report.phrases import objective_words
from game.rules.costs import cost_of
from game.rules.crews import Member, Ride
from game.season.facts import Benched, Job, Picked
from game.season.games import players_of
from game.season.lineups import LineUp, line_ups, scenario_for
from game.season.state import Season, Team
from game.text import dollars, sentence
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.kit.side_styles import SideStyles
from game.ui.scene.camera import Camera
from game.ui.scene.scene import Scene
from game.ui.screens.screen import Scroll
from game.ui.season.parts import SeasonContext, draw_heading, draw_line

_ROW, _ROWS = 30, 7


class JobPages:
    def __init__(self, context: SeasonContext) -> None:
        self.context = context
        self._art: dict[int, TiledMap | None] = {}
        self._pictures: dict[object, Surface | str] = {}
        self._drawn_for: object = None
        self._scenarios: dict[Picked, Scenario] = {}

    def art_of(self, job: int) -> TiledMap | None:
        if job not in self._art:
            self._art[job] = find_art(self.context.season.header.jobs[job].scenario, self.context.folder.path)
        return self._art[job]

    def draw_offers(self, canvas: Canvas, area: Rect, picked: Callable[[], object]) -> None:
        self._forget_the_old(canvas)
        season, picker = self.context.season, self.context.season.picker
        why = "The lot has fallen to you" if season.round == 1 else "You are lower in the table"
        line = f"Against {season.rival_of(picker.name).name}. {why}, so you choose the job and the side."
        room = draw_heading(canvas, area, f"{picker.name}, pick a job", line, self.context.colour_of(picker))
        for place, number in enumerate(season.offered):
            card = Rect(room.x + place * (room.width // 2 + 6), room.y, room.width // 2 - 6, room.height)
            canvas.box(card, theme.VOID, theme.RAISED)
            job, inside = season.header.jobs[number], card.inflate(-20, -20)
            picks = [Picked(picker.name, number, side) for side in job.scenario.sides]
            self._draw_picture(canvas, inside.move_to(height=186), replace(season, picked=picks[0]), False)
            _draw_story(
                canvas, Rect(inside.x, inside.y + 192, inside.width, inside.height - 286), job, job.scenario
            )
            for row, pick in enumerate(picks):
                line_area = Rect(inside.x, inside.bottom - 88 + 46 * row, inside.width, 42)
                press = partial(self._pick, pick, picked)
                canvas.row(f"Take {job.scenario.title} as {side_name(pick.side)}", line_area, press)
                label = f"Play as {side_name(pick.side)}"
                canvas.text(label, (line_area.x + 10, line_area.y + 1), 16, theme.GOLD, bold=True, width=360)
                goal = Rect(line_area.x + 10, line_area.y + 22, line_area.width - 20, 17)
                draw_line(canvas, goal, _goals(job.scenario, pick.side), 13, theme.QUIET)
                if canvas.points_at(line_area):
                    set_out = self._with_the_crews(pick)
                    stand_ins = set_out.briefing.removeprefix(job.scenario.briefing).strip()
                    canvas.tip = Tip(label, note=f"{_goals(set_out, pick.side)} {stand_ins}".strip())

    def draw_line_ups(self, canvas: Canvas, area: Rect, scroll: Scroll) -> None:
        self._forget_the_old(canvas)
        season = self.context.season
        assert season.picked
        set_out = self._with_the_crews(season.picked)
        self._draw_picture(canvas, area.move_to(size=(340, 176)), season, True)
        _draw_story(canvas, Rect(area.x + 356, area.y - 4, area.width - 356, 180), season.job, set_out)
        fielded, longest = line_ups(season), 0
        for place, (side, name) in enumerate(season.sides.items()):
            column = Rect(area.x + place * (area.width // 2 + 6), area.y + 186, area.width // 2 - 6, 290)
            team, line_up = season.teams[name], fielded[name]
            goals = f"{side_name(side)}: {_goals(set_out, side)}"
            self._draw_line_up(canvas, column, team, goals, line_up, scroll)
            longest = max(longest, len(team.crew.everyone) + len(line_up.hired))
        scroll.draw(canvas, Rect(area.x, area.bottom - 36, 160, 30), -(-longest // 2), _ROWS)

    def _pick(self, pick: Picked, picked: Callable[[], object]) -> None:
        self.context.add(pick)
        picked()

    def _draw_line_up(
        self, canvas: Canvas, area: Rect, team: Team, goals: str, line_up: LineUp, scroll: Scroll
    ) -> None:
        season, colour = self.context.season, self.context.colour_of(team)
        hired = sum(cost_of(one, season.shop) for one in line_up.hired)
        value = dollars(line_up.value) + (f" + {dollars(hired)} hired" if hired else "")
        end = canvas.text(value, (area.right, area.y + 4), 14, theme.GOLD, anchor="topright").left
        canvas.text(team.name, area.topleft, 18, colour, bold=True, width=end - area.x - 8)
        words = Rect(area.x, area.y + 24, area.width, 36)
        if canvas.size_of(goals, 14, words.width)[1] <= words.height:
            canvas.paragraph(goals, words.topleft, 14, theme.QUIET, words.width)
        else:
            draw_line(canvas, words, goals, 14, theme.QUIET)
        canvas.box(Rect(area.x, area.y + 63, area.width, 2), colour, radius=0)
        everyone: list[Member | Ride] = [*team.crew.everyone, *line_up.hired]
        for number, one in enumerate(everyone[2 * scroll.first :][: 2 * _ROWS]):
            row, column = divmod(number, 2)
            width = area.width // 2
            cell = Rect(area.x + column * (width + 1), area.y + 71 + row * (_ROW + 2), width - 2, _ROW)
            note = "hired" if one in line_up.hired else line_up.absent.get(one.name, "")
            self._draw_unit(canvas, cell, team, one, note)

    def _draw_unit(self, canvas: Canvas, cell: Rect, team: Team, one: Member | Ride, note: str) -> None:
        is_absent = note not in ("", "hired")
        if self.context.may_change(team) and note in ("", "benched"):
            benched = tuple(sorted({*team.benched} ^ {one.name}))
            canvas.row(f"Bench {one.name}", cell, partial(self.context.add, Benched(team.name, benched)))
            if canvas.points_at(cell):
                price = dollars(cost_of(one, self.context.season.shop))
                canvas.tip = Tip(
                    one.name,
                    [("Price", price)],
                    "Click to field it." if note else "Click to leave it at home.",
                )
        elif note == "over the limit" and canvas.spot(one.name, cell):
            canvas.tip = Tip(
                one.name, note="To field it, leave another at home, or sell something in the shop."
            )
        self.context.draw_figure(canvas, team, one, (cell.x + 19, cell.centery), 24, is_absent)
        ink = theme.BAD if is_absent else theme.GOLD
        end = canvas.text(note, (cell.right - 6, cell.centery), 13, ink, anchor="midright").left
        ink = theme.QUIET if is_absent else theme.TEXT
        canvas.text(one.name, (cell.x + 43, cell.centery), 15, ink, width=end - cell.x - 47, anchor="midleft")

    def _with_the_crews(self, pick: Picked) -> Scenario:
        """A job as it would be set out, which names those who stand in for the map's own units."""
        season = self.context.season
        if pick not in self._scenarios:
            try:
                self._scenarios[pick] = scenario_for(replace(season, picked=pick))
            except BlacktopError:  # its picture says why
                self._scenarios[pick] = season.header.jobs[pick.job].scenario
        return self._scenarios[pick]

    def _forget_the_old(self, canvas: Canvas) -> None:
        if self._drawn_for != (now := (len(self.context.folder.facts), canvas.zoom)):
            self._pictures, self._scenarios, self._drawn_for = {}, {}, now

    def _draw_picture(self, canvas: Canvas, area: Rect, season: Season, with_figures: bool) -> None:
        key, size = (season.picked, with_figures), canvas.on_screen(area).size
        if key not in self._pictures:
            try:
                self._pictures[key] = self._picture(
                    season, Canvas(Surface(size, depth=32), zoom=canvas.zoom), with_figures
                )
            except BlacktopError as error:
                self._pictures[key] = f"This cannot be played as it stands: {error}"
        picture = self._pictures[key]
        if isinstance(picture, str):
            canvas.paragraph(picture, (area.x + 10, area.y + 8), 15, theme.BAD, area.width - 20)
        else:
            canvas.place(picture, area.topleft)
        canvas.box(area, None, theme.RULE, 0)

    def _picture(self, season: Season, canvas: Canvas, with_figures: bool) -> Surface:
        assert season.picked
        match = Match.start(scenario_for(season), season.game_seed)
        state = match.view(None)
        canvas.styles = SideStyles(match.scenario.sides, players_of(season))
        scene = Scene(match.scenario, self.art_of(season.picked.job), canvas.area)
        scene.camera = Camera(state.board.size, canvas.area)
        scene.camera.take_in([unit.position for unit in state.units], least=1)
        width, height = state.board.size
        scene.camera.scale = max(
            scene.camera.scale, canvas.area.width * CM / width, canvas.area.height * CM / height
        )
        scene.camera.resize(canvas.area)
        scene.draw_ground(canvas, state)
        if with_figures:
            scene.draw_figures(canvas, state)
        return canvas.surface


def _draw_story(canvas: Canvas, area: Rect, job: Job, scenario: Scenario) -> None:
    about = f"{scenario.turn_limit} {scenario.turn_word}s, {scenario.light}"
    if scenario.sequence == "firefight":
        about += ", on foot"
    end = canvas.text(about, (area.right, area.y + 8), 14, theme.QUIET, anchor="topright").left
    canvas.text(scenario.title, area.topleft, 24, bold=True, width=end - area.x - 8)
    with canvas.within(area):
        y = canvas.paragraph(job.story, (area.x, area.y + 34), 16, theme.TEXT, area.width).bottom
        canvas.paragraph(scenario.briefing, (area.x, y + 6), 14, theme.QUIET, area.width)


def _goals(scenario: Scenario, side: str) -> str:
    goals = (objective_words(each, scenario) for each in scenario.objectives if each.side == side)
    return sentence("; ".join(dict.fromkeys(goals)) or "be the last standing")
