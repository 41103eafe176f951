"""How a bot plays a season's game: as the veteran does, but it knows that conceding saves its people."""

from game.bots import BOTS, USUAL_BOT, Bot, Seat, bot_seed
from game.bots.seat import seat_at
from game.bots.tactics import deployed_by
from game.engine.commands import Command, Concede
from game.engine.match import Match
from game.engine.queries import Scenario, State, open_objectives
from game.season.lineups import scenario_for
from game.season.state import Season

SEASON_BOT = USUAL_BOT


def bots_for(season: Season) -> dict[str, Bot]:
    """The bots of the game that is being played, by side. In the final they have nobody to save for later."""
    percent = 0 if season.is_final else season.terms.concede_below_percent
    return {
        side: Prudent(BOTS[SEASON_BOT](bot_seed(season.game_seed)), percent)
        for side, name in season.sides.items()
        if season.teams[name].is_bot
    }


def table_for(season: Season) -> Scenario:
    """The job that has been picked, with the line-ups on it and the bots' deployed."""
    bots = {side: BOTS[SEASON_BOT](0) for side in bots_for(season)}
    return deployed_by(bots, scenario_for(season))


class Prudent:
    """A bot that gives up a lost game."""

    def __init__(self, bot: Bot, percent: int) -> None:
        self.bot, self.percent = bot, percent

    def choose(self, match: Match | Seat) -> Command:
        seat = seat_at(match)
        if is_lost(seat.view(seat.side), seat.side, self.percent) and Concede in seat.kinds():
            for command in seat.offers(Concede):
                return command
        return self.bot.choose(seat)


def is_lost(state: State, side: str, percent: int) -> bool:
    """Whether a side that has had losses is far the weaker, and has no other way to win.

    One that leads on points, or could still gain an objective that wins, holds on three times as long.
    """
    if not any(one.is_down for one in state.characters.values() if one.side == side):
        return False
    enemy = next(each for each in state.scenario.sides if each != side)
    is_ahead = state.points.get(side, 0) > state.points.get(enemy, 0)
    has_a_way = is_ahead or any(each.side == side and each.is_decisive for _, each in open_objectives(state))
    own = _hits_in_action(state, side) * (3 if has_a_way else 1)
    return 100 * own < percent * _hits_in_action(state, enemy)


def _hits_in_action(state: State, side: str) -> int:
    people = (one.hits for one in state.characters.values() if one.side == side and one.status == "active")
    return sum(people) + sum(car.hits for car in state.traffic if car.side == side and state.in_action(car))
