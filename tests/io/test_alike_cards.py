"""A card that shares the verdict on one of its kind gets what it would get alone."""

import random

import pytest

import yahtzee_solver as ys
from tests.support.card_games import game
from tests.support.sample_games import sample_rules
from tests.support.typed_cards import played_cards
from yahtzee_solver.arrays import members
from yahtzee_solver.io.boxes import possible_scores
from yahtzee_solver.io.cards.alike import AlikeCards
from yahtzee_solver.io.cards.filled import CardReader

SLIPS = [0] * 12 + [1, 35, 100]


def near_cards(rules, chance):
    """A played card, and many that differ from it in a box or two. Some have a wrong sum."""
    *_, (played, entries, _) = played_cards(rules, chance)
    sums = chance.sample(["total", "upper", "lower", "subtotal", "yahtzee_bonus"], 3)
    for _ in range(25):
        card = dict(entries)
        for box in chance.choices(members(played.filled), k=2):
            card[rules.box_ids[box]] = chance.choice(possible_scores(rules, box))
        upper = sum(card.get(rules.box_ids[box], 0) for box in members(rules.upper_boxes))
        boxes = sum(card[box] for box in played.card)
        total = played.total + boxes - sum(played.card.values())
        right = {"total": total, "upper": upper, "lower": boxes - upper, "subtotal": upper}
        for name in sums:
            card[name] = right.get(name, card.get(name, 0)) + chance.choice(SLIPS)
        yield tuple(card), [f"{points:.12g}" for points in card.values()]


def verdict(read, *card, **options):
    try:
        return read(*card, **options)
    except ys.PositionError as error:
        return str(error)


def count_shared(rules, seed, games):
    """Compares the verdicts, and gives the number of cards that were not judged alone."""
    chance = random.Random(seed)
    alike = AlikeCards(rules)
    reader = CardReader(rules)
    shared = 0
    for card in (card for _ in range(games) for card in near_cards(rules, chance)):
        found = verdict(alike.read, *card)
        alone = verdict(reader.read, *card, infer=True)
        if not isinstance(found, str) and found.standing is None:
            shared += 1
            alone = alone._replace(standing=None)
        assert found == alone, (seed, card)
    return shared


@pytest.mark.parametrize("name", ["yahtzee", "yatzy"])
def test_built_in_games(name):
    assert count_shared(game(name), 0, games=40) > 100


def test_random_rules():
    assert sum(count_shared(sample_rules(seed), seed, games=2) for seed in range(120)) > 100


@pytest.mark.slow
def test_many_more_rules():
    assert sum(count_shared(sample_rules(seed), seed, games=4) for seed in range(120, 2000)) > 2000
