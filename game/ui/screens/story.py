"""What a scenario's triggers have said."""

from game.engine.queries import State, Trigger

_MOST_AT_ONCE = 3


class Story:
    """A text stays up through the next turn unless it is put away. The log keeps it for good."""

    def __init__(self) -> None:
        self._read: set[tuple[int, str]] = set()

    def notices(self, state: State) -> list[str]:
        return [trigger.say for trigger in self._unread(state)][-_MOST_AT_ONCE:]

    def has_last_words(self, state: State) -> bool:
        """Whether the text with which the game ended is still to be read."""
        return any(trigger.when == "end" or trigger.wins for trigger in self._unread(state))

    def put_away(self, state: State) -> None:
        self._read.update((turn, trigger.id) for turn, trigger in _said(state))

    def _unread(self, state: State) -> list[Trigger]:
        recent = [(turn, trigger) for turn, trigger in _said(state) if turn >= state.turn - 1]
        return [trigger for turn, trigger in recent if (turn, trigger.id) not in self._read]


def _said(state: State) -> list[tuple[int, Trigger]]:
    """Each trigger that has spoken, with the last turn on which it did; oldest first."""
    triggers = {each.id: each for each in state.scenario.triggers if each.say} if state.fired else {}
    said = [(turns[-1], triggers[key]) for key, turns in state.fired.items() if key in triggers]
    return sorted(said, key=lambda each: each[0])
