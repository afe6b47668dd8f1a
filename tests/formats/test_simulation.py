"""Simulated matches: their results, their seats and their seeds."""

import math

import numpy as np
import pytest

import yahtzee_solver as ys
from tests.support.match_records import SMALL_SETTINGS
from yahtzee_solver.engine.actions import DecisionBatch
from yahtzee_solver.formats import simulator
from yahtzee_solver.formats.cards import Scorecards
from yahtzee_solver.formats.catalogue import FORMATS
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.formats.referees.wagers import WagersReferee
from yahtzee_solver.formats.simulator import SimulatedGame, Simulator, rotations
from yahtzee_solver.formats.strategies.solitaire import presume
from yahtzee_solver.game.replay import replay
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.catalogue import STRATEGIES
from yahtzee_solver.objectives.greedy import Greedy
from yahtzee_solver.records.record import Record, TurnLog

PLAYERS = {"wrestling": 6, "ylc": 6, "social-triathlon": 5, "survivor": 6, "amazing-race": 6}


@pytest.mark.parametrize("name", FORMATS)
def test_a_simulated_match_gets_the_same_result_from_its_record(name, small, monkeypatch):
    format, settings, games = FORMATS[name], SMALL_SETTINGS.get(name, {}), {}
    series, play = format.series(settings), Referee.play
    rules = series.kind.adapt(small.rules)
    names = tuple("ABCDEF"[: PLAYERS.get(name, format.usual)])

    def recording(referee, rows, move):
        for row, outcome, roll, hand in zip(rows, *move, strict=True):
            if not roll:  # a strategy is looking ahead
                break
            seats = [names[each] for each in referee.cards.players[row] if each >= 0]
            said = {"call": "call", "side": "side", "stake": "stake", "out": "victim"}
            notes = {
                key: referee.show(key, int(getattr(referee, said[key])[row]), seats)
                for key in referee.keys
            }
            if not referee.cards.effects(row[None], referee.seat, outcome[None, None]).yahtzee:
                notes.pop("out", None)
            turn = TurnLog(
                referee.seat, (hand,) * roll, (), rules.outcomes.box[outcome], None, notes
            )
            games.setdefault(row, {}).setdefault(referee, (tuple(seats), []))[1].append(turn)
        play(referee, rows, move)

    strategies = (["win", "optimal", "greedy"] * 2)[: len(names)]
    with monkeypatch.context() as patch:
        patch.setattr(Referee, "play", recording)
        (results,) = Simulator(format, settings, strategies, small.store).play(4, seed=1)
    for row, played in games.items():
        records = [Record(rules, seats, tuple(turns)) for seats, turns in played.values()]
        match, due = replay(records, format.name, {**settings, "entrants": names}).standings
        assert due is None
        assert match.shares()[0].tolist() == results.shares[row].tolist()
    assert len(games) == 4


@pytest.mark.parametrize(
    ("name", "players", "games"),
    [
        ("leader", 2, 1000),
        ("lucky-7", 2, 600),
        ("mega", 4, 600),
        ("nfl", 2, 1500),
        ("wager", 2, 200),
    ],
)
def test_win_beats_optimal(name, players, games, small):
    strategies = ["win", *["optimal"] * (players - 1)]
    ours = ys.match(name, strategies, games=games, seed=1, solver=small).players[0]
    assert ours.win_rate - 2 * ours.standard_error > 1 / players


def test_rates_by_seat_show_an_unfair_format(small):
    result = ys.match("russian-roulette", ["greedy", "greedy"], games=800, solver=small)
    first, second = result.seats
    assert first.win_rate + second.win_rate == pytest.approx(1)
    assert first.win_rate + 3 * first.standard_error < 0.5
    assert result.to_json()["seats"][1] == second._asdict()


def test_optimal_bets_better_than_the_least_stake(small, monkeypatch):
    def growth():
        cards = Scorecards(small.rules, np.tile([0, 1], (400, 1)), np.arange(2))
        referee = WagersReferee(cards, cash=100)
        referee.format_name = "wager"
        matches = Simulator(FORMATS["wager"], {}, ["optimal"] * 2, small.store)
        SimulatedGame(matches, referee, cards.players, (1,)).play()
        return np.log1p(referee.points).mean()

    def least(referee, store, rows, luck):
        return presume(referee, store, rows, luck) | {"stake": np.full(len(rows), 5)}

    sized = growth()
    monkeypatch.setattr(simulator, "presume", least)
    assert sized > growth() + 0.02


def test_a_stand_in_plays_by_its_name(small):
    ours = ys.match("lucky-7", ["round-points", "optimal"], games=600, solver=small).players[0]
    assert ours.win_rate - 2 * ours.standard_error > 0.5


def test_results_depend_on_the_seed_alone(small):
    def run(seed, threads):
        solver = ys.Solver(small.rules, threads=threads)
        return ys.match("mega", ["win", "optimal", "greedy"], games=600, seed=seed, solver=solver)

    assert run(1, 1) == run(1, 3)
    assert run(1, 1).players != run(2, 1).players


def test_rates_add_up_and_errors_are_binomial(small):
    result = ys.match("wager", ["optimal", "greedy", "greedy"], games=300, solver=small)
    assert sum(player.win_rate for player in result.players) == pytest.approx(1)
    for _, _, rate, error, *_ in result.players:
        assert error == pytest.approx(math.sqrt(rate * (1 - rate) / 300), rel=0.15)


@pytest.mark.parametrize("name", ["standard", "odds-vs-evens", "tops-vs-bottoms", "amazing-race"])
def test_everyone_takes_every_place_and_teams_stay_together(name):
    teams = FORMATS[name].team_numbers(6)
    entrants = rotations(teams)
    assert (np.sort(entrants, axis=0) == np.arange(6)[:, None]).all()
    for order in entrants:
        assert ((teams[order, None] == teams[order]) == (teams[:, None] == teams)).all()


@pytest.mark.parametrize("rules", ["golf", "leftovers"])
def test_round_points_are_weighed_on_the_scale_of_the_game(rules, solver_for):
    result = ys.match("lucky-7", ["win", "optimal"], games=600, seed=1, solver=solver_for(rules))
    assert result.players[0].win_rate > 0.5


def first_box(position, dice, roll):
    """Stops at once, and checks that it is shown a card as it was really written."""
    assert position == ys.Position.from_card(position.rules, position.card, total=position.total)
    return next(option for option in position.open_boxes if _takes(position, dice, option))


def _takes(position, dice, box):
    try:
        position.score(box, dice)
    except ys.PositionError:
        return False
    return True


def first_action(batch):
    return batch.action_mask.argmax(axis=1)


@pytest.mark.parametrize("name", ["standard", "copycat", "mega", "ylc"])
def test_both_kinds_of_function_play_the_same_matches(name, small):
    def run(function):
        players = [function, "greedy", function, "optimal"]
        return ys.match(name, players, games=12, solver=small)

    one_by_one = run(first_box)
    in_batches = run(first_action)
    assert [each.strategy for each in one_by_one.players[::2]] == ["first_box"] * 2
    assert [each[1:] for each in one_by_one.players] == [each[1:] for each in in_batches.players]


def test_a_function_is_shown_the_box_that_the_format_made_it_take(small):
    seen = []

    def watching(position, dice, roll):
        seen.append(frozenset(position.card))
        return position.open_boxes[0]

    ys.match("copycat", [watching, "optimal"], games=20, solver=small)
    assert len({each for each in seen if len(each) == 1}) > 3


def test_a_functions_illegal_move_and_its_own_error_reach_the_caller(small):
    with pytest.raises(ys.PositionError, match="The strategy answered 'nowhere'"):
        ys.match("leader", [lambda position, dice, roll: "nowhere", "win"], games=2, solver=small)
    with pytest.raises(ZeroDivisionError):
        ys.match("leader", [lambda batch: 1 / 0, "win"], games=2, solver=small)


def test_a_new_strategy_in_the_catalogue_can_enter(small, monkeypatch):
    class Fallible(BestPlay):
        def decide(self, decisions):
            return ~(DecisionBatch(self.rules, decisions).points >= 0).argmax(axis=1)

    monkeypatch.setitem(
        STRATEGIES, "hasty=N", lambda store, start, _: Fallible(Greedy(store.rules))
    )
    found = ys.match("standard", ["hasty=3", "greedy"], games=40, solver=small)
    same = ys.match("standard", [first_action, "greedy"], games=40, solver=small)
    assert found.players[0] == ("hasty=3", *same.players[0][1:])
