"""Seeded games of a casual player, played on the plain solver's rules and written as records."""

import random
from collections import Counter
from typing import NamedTuple

from tests.plain import holds


class Played(NamedTuple):
    lines: list[str]
    score: float
    card: dict[str, int]
    rolls: list[tuple]
    """For each roll: the state, the roll's number, the hand, and the hold or box that followed."""


def typed(game, dice):
    gap = " " if game.dice.colours else ""
    return gap.join(map(str, game.dice.typed(dice))) or "none"


def play(game, seed, state=None):
    """Mostly keeps the commonest face and takes the most points, but now and then does anything."""
    chance = random.Random(seed)
    state = game.start if state is None else state
    lines, score, card, rolls = [], 0, {}, []
    while not game.is_over(state):
        held, words = (), []
        for roll in range(1, game.rolls + 1):
            kept = [face.die for face in held] if game.dice.colours else range(len(held))
            thrown = [die for die in range(game.dice.number) if die not in kept]
            hand = tuple(sorted([*held, *(chance.choice(game.dice.sides_of(d)) for d in thrown)]))
            words.append(typed(game, hand))
            moves = game.moves(state, hand, roll)
            move = max(moves, key=lambda each: each.points)
            if roll == game.rolls or move.points >= 30 or chance.random() < 0.05:
                break
            commonest = Counter(reversed(hand)).most_common(1)[0][0]
            held = tuple(die for die in hand if die == commonest)
            held = chance.choice(holds(hand)) if chance.random() < 0.2 else held
            words += ["keep", typed(game, held)]
            rolls.append((state, roll, hand, held))
        move = chance.choice(moves) if chance.random() < 0.1 else move
        rolls.append((state, roll, hand, move))
        lines.append(" ".join([*words, move.box, str(move.points)]))
        state, score, card[move.box] = move.after, score + move.payoff, move.points
    return Played(lines, float(score), card, rolls)


def record(name, games, start=""):
    """The text of a file of games."""
    parts = ("\n".join(["game:", start, *game.lines]) for game in games)
    return f"rules: {name}\n" + "\n".join(parts) + "\n"
