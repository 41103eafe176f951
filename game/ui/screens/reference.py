"""The manual's pages on playing and on the rules, read inside the game."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from itertools import pairwise

import pygame
from markdown_it import MarkdownIt
from markdown_it.token import Token
from pygame import Rect, Surface

from game.board.geometry import centimetres
from game.content.rule_sets import RULE_SETS
from game.content.shipped import DOCS
from game.engine.queries import Scenario
from game.rules.firing import range_on_table
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.screens.screen import Dialog, Scroll, Shell

_BOOKS = {"Rules": "rules.md", "Playing": "playing.md"}
_THIS_GAME = "This game"
_LINE = 21
_WIDEST_PICTURE = 760

Words = list[tuple[str, bool]]  # and whether each is bold


@dataclass
class Block:
    kind: str  # heading, text, item, quote, picture or table
    rows: list[list[Words]] = field(default_factory=lambda: [[]])
    file: str = ""  # of a picture


class Reference(Dialog):
    def __init__(self, shell: Shell, scenario: Scenario | None = None) -> None:
        """Over a game, the rules begin with the figures of its own rule set."""
        super().__init__(shell)
        self.books = {book: chapters(book) for book in _BOOKS}
        if scenario:
            self.books["Rules"] = _chapters_of(_this_game(scenario)) | self.books["Rules"]
        self.scroll = Scroll(step=3 * _LINE)
        self._select("Rules")

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, (1100, 620), self.chapter)
        for number, book in enumerate(_BOOKS):
            accent = theme.TEXT if book == self.book else None
            canvas.button(
                book, Rect(room.x + 102 * number, room.y, 98, 28), partial(self._select, book), accent, 14
            )
        names = self.books[self.book]
        step = min(32, (room.height - 40) // len(names))
        for number, name in enumerate(names):
            row = Rect(room.x, room.y + 40 + step * number, 200, step - 3)
            canvas.row(name, row, partial(self._select, self.book, name), name == self.chapter)
            canvas.text(name, (row.x + 10, row.centery), 15, width=row.width - 14, anchor="midleft")
        page = Rect(room.x + 226, room.y, room.width - 226, room.height - 34)
        y = top = page.y - self.scroll.first
        with canvas.within(page):
            for block in names[self.chapter]:
                y = _draw_block(canvas, block, Rect(page.x, y, page.width, 0)) + (
                    3 if block.kind == "item" else 10
                )
        if self.book == "Rules" and self.chapter != _THIS_GAME:
            note = "These are the standard rules, with what differs under book and 1.0."
            canvas.text(note, (page.x, page.bottom + 20), 14, theme.QUIET, anchor="midleft")
        self.scroll.draw(
            canvas,
            Rect(page.right - 160, page.bottom + 6, 160, 28),
            y - top - 2 * _LINE,
            page.height - 2 * _LINE,
        )

    def _select(self, book: str, chapter: str | None = None) -> None:
        self.book, self.chapter, self.scroll.first = book, chapter or next(iter(self.books[book])), 0


@cache
def chapters(book: str) -> dict[str, list[Block]]:
    return _chapters_of((DOCS / _BOOKS[book]).read_text("utf-8"))


def _this_game(scenario: Scenario) -> str:
    """A chapter, in Markdown, of the rules in which rule sets differ."""
    figures, rules = scenario.catalogue.figures, RULE_SETS.get(scenario.rules)
    rows = {
        "Rule set": f"**{rules.name}**. {rules.summary}" if rules else "one that this release does not have",
        "A listed range of 60 m": f"{centimetres(range_on_table(60, figures))} on the table",
        "An unaimed shot": f"{figures.unaimed:+d} to hit" if figures.unaimed else "no penalty",
        "A target behind cover": f"{figures.behind_cover:+d} to hit",
        "Full auto": "hits as a heavy weapon"
        if figures.full_auto_is_heavy
        else "hits by the gun's own class",
        "A vehicle's speed": f"{figures.per_speed_factor:+d} to hit it for each speed factor"
        if figures.speed_protects
        else "one penalty to hit, for the faster of shooter and target",
        "A bike; a car": f"{figures.target_bike:+d}; {figures.target_car:+d} to hit",
        "A ram": f"{figures.ram_bonus:+d} on each blow" if figures.ram_bonus else "hurts both alike",
        "A blade": "adds dice to a blow" if figures.blades_roll_damage else "deals only the difference",
        "Scenery": f"breaks, up to {figures.breaks_up_to} points"
        if figures.scenery_breaks
        else "never breaks",
        "You are asked": "when there is news" if figures.orders_stand else "for every move and action",
    }
    table = "".join(f"| {rule} | {figure} |\n" for rule, figure in rows.items())
    return (
        f"## {_THIS_GAME}\n\nThe other chapters give the standard rules. This game is played with these:\n\n"
        f"| Rule | In this game |\n|---|---|\n{table}"
    )


def _chapters_of(markdown: str) -> dict[str, list[Block]]:
    found: dict[str, list[Block]] = {}
    blocks: list[Block] = []
    tokens, in_a_list, in_a_quote = MarkdownIt().enable("table").parse(markdown), 0, 0
    for before, token in pairwise(tokens):
        if token.tag == "li":
            in_a_list += token.nesting
        elif token.tag == "blockquote":
            in_a_quote += token.nesting
        if token.type == "table_open":
            blocks.append(Block("table", []))
        elif token.type == "tr_open":
            blocks[-1].rows.append([])
        elif token.type == "fence":
            blocks += [
                Block("item", [[[(word, True) for word in re.findall(r"\S+\s*", line)]]])
                for line in token.content.splitlines()
            ]
        elif token.type == "inline" and before.tag in ("h1", "h2"):
            blocks = found["In short" if before.tag == "h1" else token.content] = []
        elif token.type == "inline" and before.tag in ("td", "th"):
            blocks[-1].rows[-1].append([*_words(token, before.tag == "th")])
        elif token.children and token.children[0].type == "image":
            blocks.append(Block("picture", file=str(token.children[0].attrs["src"])))
        elif token.type == "inline":
            kind = "item" if in_a_list else "text"
            if in_a_quote:
                kind = "quote"
            if before.tag.startswith("h"):
                kind = "heading"
            blocks.append(Block(kind, [[[*_words(token, kind == "heading")]]]))
    return found


def _words(inline: Token, bold: bool) -> Iterator[tuple[str, bool]]:
    for part in inline.children or ():
        bold ^= part.tag == "strong"
        text = part.content if part.type in ("text", "code_inline") else ""
        if part.type == "softbreak":
            text = " "
        yield from ((word, bold) for word in re.findall(r"\S+\s*|\s+", re.sub(" ?~", "", text)))


def _draw_block(canvas: Canvas, block: Block, area: Rect) -> int:
    """Returns the y at which it ends."""
    if block.kind == "picture":
        picture = _picture(block.file, canvas.pixels(min(area.width, _WIDEST_PICTURE)))
        return canvas.place(picture, area.topleft).bottom
    if block.kind == "quote":
        bottom = _flow(canvas, block.rows[0][0], Rect(area.x + 14, area.y, area.width - 14, 0))
        canvas.box(Rect(area.x, area.y, 3, bottom - area.y), theme.GOLD, radius=0)
        return bottom
    if block.kind == "heading":
        return _flow(canvas, block.rows[0][0], area.move(0, 6), 19, theme.GOLD)
    if block.kind == "item":
        canvas.disc((area.x + 5, area.y + 11), 2, theme.QUIET)
    if block.kind != "table":
        inset = 16 if block.kind == "item" else 0
        return _flow(canvas, block.rows[0][0], Rect(area.x + inset, area.y, area.width - inset, 0))
    # Columns share the width by their longest cells, but a long one gives way to a short one.
    wants = [
        max(sum(len(word) for word, _ in cell) for cell in column) ** 0.75 + 2
        for column in zip(*block.rows, strict=True)
    ]
    width, y = min(area.width, 24 * sum(wants)), area.y
    for number, row in enumerate(block.rows):
        x, bottom = float(area.x), y
        for cell, want in zip(row, wants, strict=True):
            room = Rect(x, y + 2, width * want / sum(wants) - 10, 0)
            bottom = max(bottom, _flow(canvas, cell, room, 15, theme.TEXT if number else theme.QUIET))
            x += room.width + 10
        y = bottom + 3
        canvas.box(Rect(area.x, y, width, 1), theme.RAISED if number else theme.RULE, radius=0)
    return y + 4


@lru_cache(maxsize=8)
def _picture(file: str, width: int) -> Surface:
    """Empty if it cannot be read, since the words stand without it."""
    try:
        loaded = pygame.image.load(DOCS / file)
    except (OSError, pygame.error):
        return Surface((0, 0))
    full_colour = Surface(loaded.size, depth=32)
    full_colour.blit(loaded)
    return pygame.transform.smoothscale_by(full_colour, width / loaded.width)


def _flow(canvas: Canvas, words: Words, area: Rect, size: int = 16, colour: theme.Colour = theme.TEXT) -> int:
    x, y = area.topleft
    for word, bold in words:
        width = canvas.width_of(word, size, bold) - 1
        if x > area.x and x + width > area.right:
            x, y = area.x, y + _LINE
        if -_LINE < y < canvas.area.bottom:
            canvas.text(word, (x, y), size, colour, bold=bold)
        x += width + 4 if word[-1].isspace() else width
    return y + _LINE
