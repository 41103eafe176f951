"""The page of one crew: each character's kills, scars and story."""

from collections.abc import Iterator
from functools import partial

from pygame import Rect

from game.content.crews import descriptions
from game.rules.characters import ABILITIES
from game.rules.costs import bill, cost_of
from game.rules.crews import Member, Ride
from game.rules.shop import Shop
from game.season.state import Career, Season, Team
from game.season.trading import advances_due
from game.text import counted, dollars
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import Colour
from game.ui.screens.screen import Scroll
from game.ui.season.parts import SeasonContext, draw_line

_LIST, _ROW, _ROWS = 270, 44, 11


class CrewPage:
    def __init__(self, context: SeasonContext) -> None:
        self.context, self.chosen = context, ""

    def draw(self, canvas: Canvas, area: Rect, team: Team, scroll: Scroll) -> None:
        gone = [career.member for career in team.careers.values() if career.status in ("dead", "left")]
        everyone: list[Member | Ride] = [*team.crew.everyone, *gone]
        if not everyone:
            canvas.text("This crew has nobody in it.", area.center, 19, theme.QUIET, anchor="center")
            return
        chosen = next((one for one in everyone if one.name == self.chosen), everyone[0])
        for number, one in enumerate(everyone[scroll.first :][:_ROWS]):
            row = Rect(area.x, area.y + number * _ROW, _LIST, _ROW - 4)
            canvas.row(one.name, row, partial(self._choose, one.name), one is chosen)
            self.context.draw_figure(canvas, team, one, (row.x + 24, row.centery), faint=one in gone)
            note, colour = _condition(self.context.season, team, one)
            end = canvas.text(note, (row.right - 8, row.y + 3), 13, colour, anchor="topright").left
            ink = theme.QUIET if one in gone else theme.TEXT
            canvas.text(one.name, (row.x + 48, row.y), 16, ink, bold=True, width=end - row.x - 52)
            about = _about(self.context.season, team, one)
            canvas.text(about, (row.x + 48, row.y + 20), 13, theme.QUIET, width=_LIST - 54)
        scroll.draw(canvas, Rect(area.x, area.bottom - 30, _LIST, 30), len(everyone), _ROWS)
        self._draw_one(
            canvas, Rect(area.x + _LIST + 20, area.y, area.width - _LIST - 20, area.height), team, chosen
        )

    def _choose(self, name: str) -> None:
        self.chosen = name

    def _draw_one(self, canvas: Canvas, area: Rect, team: Team, one: Member | Ride) -> None:
        season = self.context.season
        canvas.disc((area.x + 36, area.y + 36), 36, theme.RAISED)
        self.context.draw_figure(canvas, team, one, (area.x + 36, area.y + 36), 54)
        right = self.context.draw_buttons(canvas, Rect(area.x, area.y + 40, area.width, 30), team, one.name)
        price = dollars(cost_of(one, season.shop))
        end = canvas.text(price, (area.right, area.y + 6), 18, theme.GOLD, bold=True, anchor="topright").left
        canvas.text(one.name, (area.x + 86, area.y), 27, bold=True, width=end - area.x - 94)
        about = _about(season, team, one)
        canvas.text(about, (area.x + 86, area.y + 38), 15, theme.QUIET, width=right - area.x - 94)
        rest = Rect(area.x, area.y + 86, area.width, area.height - 86)
        if isinstance(one, Member):
            draw_career(canvas, rest, season, one, team.careers.get(one.name))
            return
        for number, line in enumerate(bill(one, season.shop)[:18]):
            y = rest.y + 22 * number
            canvas.text(line.what, (rest.x, y), 15, width=rest.width - 100)
            canvas.text(dollars(line.cost), (rest.right, y), 15, theme.QUIET, anchor="topright")


def draw_career(canvas: Canvas, area: Rect, season: Season, member: Member, career: Career | None) -> None:
    """Draws a character's experience, skills and scars, and the end of its story."""
    step = season.terms.experience_for_an_advance
    experience = career.experience if career else 0
    canvas.text("Experience", area.topleft, 15, theme.QUIET)
    canvas.meter(Rect(area.x + 96, area.y + 7, 150, 8), experience % step / step, theme.GOOD)
    words = f"{experience}; the next advance is at {(experience // step + 1) * step}"
    canvas.text(words, (area.x + 258, area.y), 15, width=area.width - 258)
    y = area.y + 24
    for what, words in _skills(member, season.shop):
        canvas.text(what, (area.x, y), 15, theme.QUIET)
        draw_line(canvas, Rect(area.x + 96, y, area.width - 96, 20), words, 15, theme.TEXT)
        y += 22
    canvas.text("Scars", (area.x, y), 15, theme.QUIET)
    scars = [(f"{each.name}: {descriptions.of_trait(each)}", each.bonus < 0) for each in member.traits[:8]]
    for words, hurts in scars or [("none", False)]:
        ink = theme.BAD if hurts else theme.TEXT
        y = canvas.paragraph(words, (area.x + 96, y), 15, ink, area.width - 96).bottom + 3
    canvas.box(Rect(area.x, y + 8, area.width, 1), theme.RULE, radius=0)
    story = [*career.story] if career else ["Has yet to play."]
    heights = [canvas.size_of(line, 15, area.width - 16)[1] + 3 for line in story]
    while story and sum(heights) > area.bottom - y - 18:
        story, heights = story[1:], heights[1:]
    y += 18
    for line, height in zip(story, heights, strict=True):
        canvas.disc((area.x + 4, y + 10), 3, theme.GOLD)
        canvas.paragraph(line, (area.x + 16, y), 15, theme.TEXT, area.width - 16)
        y += height


def _skills(member: Member, shop: Shop) -> Iterator[tuple[str, str]]:
    hits = member.hits + member.extra_hits
    yield "Dice", f"Action d{member.action}, Wits d{member.wits}, Ego d{member.ego}; {hits} Hits"
    if member.role:
        rungs = descriptions.rungs_of(member.role, shop)
        gains = [descriptions.ROLES[member.role], *(rungs[level] for level in rungs if level <= member.level)]
        yield "Ability", f"{ABILITIES[member.role]} +{member.level}: {gains[-1]}"
        yield from [(f"At +{level}", gain) for level, gain in rungs.items() if level > member.level][:1]
    bonuses = {**member.specialisms, **dict.fromkeys(member.learned, 2)}
    named = [f"{shop.specialisms[key].name} +{bonus}" for key, bonus in bonuses.items()]
    yield "Specialisms", ", ".join(named) or "none"


def _about(season: Season, team: Team, one: Member | Ride) -> str:
    if isinstance(one, Ride):
        return season.shop.vehicles[one.chassis].name
    career, role = team.careers.get(one.name), descriptions.role_name(one.role)
    return f"{role}, {counted(career.games, 'game')}, {counted(career.kills, 'kill')}" if career else role


def _condition(season: Season, team: Team, one: Member | Ride) -> tuple[str, Colour]:
    career = team.careers.get(one.name) if isinstance(one, Member) else None
    if one.name in team.wrecks:
        return "wrecked", theme.BAD
    if career and career.status != "serving":
        return career.status, theme.BAD
    if season.fixtures and advances_due(season, team, one.name) > 0:
        return "may advance", theme.GOOD
    return "recovering" if career and career.misses_a_game else "", theme.GOLD
