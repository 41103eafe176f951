"""What is told over the table during a game: faults, the briefing, the story and lost objectives."""

from pygame import Rect

from game.engine.queries import State
from game.ui.kit.canvas import Canvas, Press
from game.ui.scene.trigger_marks import LIST_WIDTH, draw_trigger_list
from game.ui.screens.game_view import briefing
from game.ui.screens.lost_objectives import LostObjectives
from game.ui.screens.screen import Shell, draw_notices
from game.ui.screens.story import Story
from game.ui.session.game_session import GameSession


class TableNotices:
    def __init__(self, shell: Shell, session: GameSession, story: Story, lost: LostObjectives) -> None:
        self.shell, self.session, self.story, self.lost = shell, session, story, lost
        self.dismissals = 0

    def for_a_person(self, shown: State, hint: str) -> list[str]:
        """A hint takes the place of the briefing."""
        session = self.session
        is_briefed = session.is_briefed or self.dismissals
        opening = hint or ("" if is_briefed else briefing(session.match.scenario, session.styles))
        notices = [*self._faults, *session.notices, opening, *self.story.notices(shown), *self.lost.notices()]
        return [*filter(None, notices)]

    def draw(
        self, canvas: Canvas, view: Rect, room: Rect, shown: State, hint: str, at_top: bool, dismiss: Press
    ) -> None:
        """Draws what a person who is deciding is told. `hint` is what the bot would do, if it was asked."""
        if hint:
            room = room.move_to(width=room.width - room.width // 3)  # its preview is on the right
            hint = f"Hint: {hint}. {self.shell.keys.cap('hint')} does it; Esc declines."
        room = self.beside_the_triggers(canvas, view, room, shown)
        draw_notices(canvas, room, self.for_a_person(shown, hint), at_top, dismiss)

    def draw_while_waiting(self, canvas: Canvas, view: Rect, shown: State) -> None:
        room = self.beside_the_triggers(canvas, view, view.inflate(-60, -24), shown)
        draw_notices(canvas, room, [*filter(None, [*self._faults, *self.story.notices(shown)])], at_top=False)

    def put_away(self, shown: State) -> None:
        """Puts away all but those of a fault that is still there."""
        self.dismissals += 1
        self.lost.put_away()
        self.story.put_away(shown)
        self.shell.notices, self.session.notices = [], []

    def beside_the_triggers(self, canvas: Canvas, view: Rect, room: Rect, shown: State) -> Rect:
        """Lists the triggers for a designer who has the map open. Returns the room that is left."""
        if not (self.session.watch and shown.scenario.triggers):
            return room
        draw_trigger_list(canvas, view, shown)
        return room.move_to(width=room.width - LIST_WIDTH)

    @property
    def _faults(self) -> list[str | None]:
        return [self.session.unsaved, self.session.broken_save, *self.shell.notices]
