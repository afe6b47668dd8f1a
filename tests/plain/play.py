"""Every course of play, written out in full, to check statistics and comparisons."""

from collections import Counter, defaultdict
from functools import cache

from tests.plain.game import Face


def tie_order(game, choice):
    """Boxes in card order, then holds of more dice, then of higher dice."""
    if isinstance(choice, str):
        return 0, game.boxes.index(choice)
    dice = [(-die.number, die.die) if isinstance(die, Face) else (-die, 0) for die in choice]
    return 1, -len(choice), sorted(dice)


@cache
def best_choices(exact, state, hand, roll):
    """All that tie for best, the one that is played first. Idle waiting is no move."""
    options = exact.options(state, hand, roll)
    best = exact.best(options.values())
    tied = [choice for choice, value in options.items() if abs(value - best) <= 1e-9]
    if isinstance(tied[0], str) and hand in tied:
        tied.remove(hand)
    return sorted(tied, key=lambda choice: tie_order(exact.game, choice))


def entry(game, state, hand, roll, box):
    """The move into a box. A zero by choice never pays."""
    moves = [move for move in game.moves(state, hand, roll) if move.box == box]
    return max(moves, key=lambda move: move.points)


def decisions(game, state, choose, held=(), roll=0):
    """Each (chance, hand, roll, choice) of a turn. `choose` takes the hand and the roll."""
    holding = {held: 1.0}
    for now in range(roll + 1, game.last_roll(state) + 1):
        hands = Counter()
        for kept, chance in holding.items():
            throws = game.dice.throws(kept)
            for hand, ways in throws.items():
                hands[hand] += chance * ways / throws.total()
        holding = Counter()
        for hand, chance in hands.items():
            choice = choose(hand, now)
            yield chance, hand, now, choice
            if not isinstance(choice, str):
                holding[choice] += chance


class BestPlay:
    """What follows from the plain solver's best moves."""

    def __init__(self, exact):
        self.exact, self.game = exact, exact.game
        self.endings = cache(self.endings)
        self.scores = cache(self.scores)
        self.entries = cache(self.entries)

    def endings(self, state, held=(), roll=0):
        """The chance of each `Move` that can end the turn."""

        def choose(hand, now):
            return best_choices(self.exact, state, hand, now)[0]

        found = Counter()
        for chance, hand, now, choice in decisions(self.game, state, choose, held, roll):
            if isinstance(choice, str):
                found[entry(self.game, state, hand, now, choice)] += chance
        return found

    def scores(self, state, held=(), roll=0):
        """The chance of each payoff still to come, and each last state with it."""
        if self.game.is_over(state):
            return {(0, state): 1.0}
        found = Counter()
        for move, chance in self.endings(state, held, roll).items():
            for (score, last), later in self.scores(move.after).items():
                found[move.payoff + score, last] += chance * later
        return found

    def entries(self, state):
        """The chance of each box and card points being written."""
        found = Counter()
        for move, chance in () if self.game.is_over(state) else self.endings(state).items():
            found[move.box, move.points] += chance
            for written, later in self.entries(move.after).items():
                found[written] += chance * later
        return found


def crossed(strategy, actual, card):
    """One solver's moves in another's game: the chance of each payoff, and how many decisions
    differ and are illegal on average.

    Both read their state from the card, so its points must say all that matters.
    """
    known = {}

    def play(card):
        states = strategy.game.state_of(card), actual.game.state_of(card)
        if states not in known:
            known[states] = turn(card, *states)
        return known[states]

    def turn(card, believed, state):
        if actual.game.is_over(state):
            return {0: 1}, 0, 0

        def choose(hand, roll):
            wanted = best_choices(strategy, believed, hand, roll)[0]
            if not isinstance(wanted, str) or wanted in best_choices(actual, state, hand, roll):
                return wanted
            own, legal = strategy.options(believed, hand, roll), actual.options(state, hand, roll)
            if wanted in legal:
                return wanted
            boxes = [box for box in actual.game.boxes if box in legal]
            if shared := [box for box in boxes if box in own]:
                return strategy.best(shared, key=own.get)
            return actual.best(boxes, key=legal.get)

        payoffs = defaultdict(int)
        differences = illegal = 0
        for chance, hand, roll, choice in decisions(actual.game, state, choose):
            wanted = best_choices(strategy, believed, hand, roll)
            differences += chance * set(wanted).isdisjoint(best_choices(actual, state, hand, roll))
            illegal += chance * (choice != wanted[0])
            if isinstance(choice, str):
                move = entry(actual.game, state, hand, roll, choice)
                later = play(card | {move.box: move.points})
                for rest, share in later[0].items():
                    payoffs[move.payoff + rest] += chance * share
                differences += chance * later[1]
                illegal += chance * later[2]
        return payoffs, differences, illegal

    return play(card)
