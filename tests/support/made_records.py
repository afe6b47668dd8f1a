"""Seeded records: as `play` writes them, as people type them, and damaged."""

import re
from contextlib import suppress
from dataclasses import replace

import numpy as np

import yahtzee_solver as ys
from yahtzee_solver.arrays import members
from yahtzee_solver.records.record import SEATS, Aim, Record, TurnLog
from yahtzee_solver.records.results import after_total
from yahtzee_solver.records.turns import play_turn, without_dice
from yahtzee_solver.records.writer import format_records
from yahtzee_solver.rules.penalties import due_by_rounds

NAMES = [
    "Ann",
    "Bob",
    "Zoë",
    "刘洋",
    "Game 1",
    "Aim",
    'Smith, "J": #1',
    "Mary Lou",
    "O'Neil",
    "7up",
]


def played_turn(solver, card, random):
    """A turn with its dice, of mostly good moves. Many first rolls are all alike, for Jokers."""
    rules = solver.rules
    hands = rules.hands
    if random.random() < 0.08:
        rolled = [random.choice(np.flatnonzero(hands.all_alike).tolist())]
    else:
        rolled = [rolled_from(hands, hands.holds - 1, random)]
    holds = []
    while True:
        options = solver.advise(hands.show(rolled[-1]), card, roll=len(rolled)).options
        move = options[int(random.random() ** 12 * len(options))]
        if move.box:
            is_zeroed = rules.zero_by_choice and random.random() < 0.1
            points = 0 if is_zeroed else move.points
            if (wrong := wrong_boxes(card, rolled[-1])) and random.random() < 0.2:
                turn = TurnLog(0, tuple(rolled), tuple(holds), random.choice(wrong))
                return play_turn(card, turn).with_points
            return TurnLog(0, tuple(rolled), tuple(holds), rules.box_ids.index(move.box), points)
        holds.append(int(hands.find([hands.labels.index(die) for die in move.dice])))
        rolled.append(rolled_from(hands, holds[-1], random))


def wrong_boxes(card, hand):
    """The open boxes of a group that is not due, where those are deducted. No Joker takes one."""
    due = due_by_rounds(card)
    if not due or card.rules.hands.all_alike[hand]:
        return []
    return members(sum(card.rules.order.groups) & card.unfilled & ~due)


def rolled_from(hands, hold, random):
    while hold >= hands.count:
        hold = random.choice(hands.larger[hold].tolist())
    return hold


def card_after(solver, turns, random):
    card = ys.Position.start(solver.rules)
    for _ in range(turns):
        if not card.is_over:
            card = play_turn(card, played_turn(solver, card, random)).after
    return card


def starting_card(solver, turns, random):
    """A whole card, or its short form, which may lack the total."""
    rules = solver.rules
    card = card_after(solver, turns, random)
    if card.is_over:
        return after_total(ys.Position.start(rules), card.total)
    if random.random() < 0.5:
        return card
    points = {rules.box_ids.index(box): written for box, written in card.card.items()}
    upper = sum(written for box, written in points.items() if rules.upper_boxes >> box & 1)
    yahtzees = [written for box, written in points.items() if rules.yahtzee_boxes >> box & 1]
    facts = {"upper": upper, "yahtzee": next(iter(yahtzees), None), "spare": card.spare}
    total = card.total if random.random() < 0.85 else None
    with suppress(ys.YahtzeeError):
        return ys.Position.from_open(rules, card.open_boxes, total=total, **facts)
    return card


def as_result(card, turn, random):
    """The same turn without its dice: a box and its points, with its roll, or its pay alone."""
    paid = play_turn(replace(card, total=0.0), turn).after.total
    kind = random.random()
    if kind < 0.12:
        return TurnLog(paid=paid)
    if kind < 0.3:
        return TurnLog(box=turn.box, points=turn.points, paid=paid, roll=len(turn.hands))
    return without_dice(card, TurnLog(0, turn.hands[-1:], (), turn.box))


def random_record(solver, random, aims=tuple(Aim), late=0.5, format=""):
    """A game that Python takes. A share `late` of them begin from cards. Two may play a format."""
    rules = solver.rules
    players = tuple(random.sample(NAMES, random.choice([1, 2, 2, 2, 3, 4])))
    boxes = len(rules.boxes)
    cards = {}
    if random.random() < late:
        turns = random.randrange(1, boxes)
        for seat in range(len(players)):
            ahead = random.choices([0, 1, boxes], [12, 1, 1])[0]
            cards[seat] = starting_card(solver, turns + ahead, random)
    aim = random.choice(aims)
    usual = solver.value(ys.Position.start(rules))
    has_target = aim is Aim.TARGET or random.random() < 0.1
    record = Record(
        rules,
        players,
        cards=cards,
        title=random.choice(["", "Friday", 'The "big" one: #2']),
        seed=random.choice([None, 7, 10**30]),
        target=round(usual * random.uniform(0.7, 1.2)) if has_target else None,
        aim=aim,
        endgame_only=random.random() < 0.15,
        seats={name: random.choice(SEATS) for name in players if random.random() < 0.3},
    )
    has_totals = all(card.total is not None for card in cards.values())
    if has_totals and len(players) == 2:
        record = replace(record, format=format)
    return replace(record, turns=tuple(random_turns(solver, record, random)))


def random_turns(solver, record, random):
    """In turn, with a rare line out of order. Some games stop early, and some in mid-turn."""
    cards = [record.start(seat) for seat in range(len(record.players))]
    real_cards = list(cards)
    share_of_results = random.choice([0, 0, 0.2, 0.9])
    stop = random.choice([0, 0, 0.05])
    while playing := [seat for seat, card in enumerate(cards) if not card.is_over]:
        seat = min(playing, key=lambda seat: cards[seat].filled.bit_count())
        if random.random() < 0.02:
            seat = random.choice(playing)
        real = real_cards[seat]
        turn = played_turn(solver, real, random)
        if random.random() < stop:
            rolls = random.randint(1, len(turn.hands))
            holds = turn.holds[: rolls - random.randint(0, 1)]
            yield from [TurnLog(seat, turn.hands[:rolls], holds)][: random.randint(0, 1)]
            return
        ways = [turn, TurnLog(paid=play_turn(replace(real, total=0.0), turn).after.total)]
        with suppress(ys.YahtzeeError):
            if random.random() < share_of_results:
                ways.insert(0, as_result(real, turn, random))
        if random.random() < 0.005:
            ways.insert(0, TurnLog(total=card_after(solver, len(real.rules.boxes), random).total))
        for written in ways:
            with suppress(ys.YahtzeeError):
                cards[seat] = play_turn(cards[seat], written).after
                break
        else:
            return
        is_whole = cards[seat].filled == real.filled | 1 << turn.box and written.box is not None
        real_cards[seat] = cards[seat] if is_whole else play_turn(real, turn).after
        if type(real_cards[seat]) is not ys.Position:
            real_cards[seat] = play_turn(real, turn).after
        yield written._replace(player=seat)


def written_record(solver, random, **kind):
    """The text of a random record. One whose starting card cannot be written is made anew."""
    while True:
        with suppress(ys.RecordError):
            return format_records([random_record(solver, random, **kind)])


def _new_dice_only(found):
    kept, rolled = found[1], list(found[2])
    for die in kept:
        if die in rolled:
            rolled.remove(die)
    return f"keep {kept} {''.join(rolled)}"


def respelled(text, rules, random):
    """The same games in some of the ways that people type them."""
    titles = {box.id: box.title for box in rules.boxes}
    box = rf"\b({'|'.join(titles)})\b"
    name = r'^((?:"(?:[^"\\]|\\.)*"|[^":]+): )'
    ways = [
        (r"\bkeep\b", lambda _: random.choice(["hold", "K", "kept", "then keep", "-> keep"])),
        (r"keep (\d+) (\d+)", _new_dice_only),
        (r"\b\d{5}\b", lambda found: random.choice(" ,-").join(found[0])),
        (r"\b[1-6]{5}\b", lambda found: "".join(chr(0x267F + int(die)) for die in found[0])),
        (r"\b\d{5}\b", lambda found: "".join(random.sample(found[0], 5))),
        (box, lambda found: titles[found[1]]),
        (box, lambda found: found[1].upper().replace("_", " ")),
        (rf"(\d {box[2:]}) \d+$", r"\1"),
        (rf"(\d) ({box}) ", r"\1, score \2: "),
        (rf": {box} (\d+)$", r": \2 in \1"),
        (rf"{box} 0$", r"scratch \1"),
        (r" paid=(\d+)$", r" +\1"),
        (r"scored (\d+)", r"\1 points"),
        (r"$", lambda _: random.choice(["  # nice", " ", ".", "\ndate: today", "\n"])),
        (name + r"(?=\d{5})", r"3. \1"),
        (name + r"(?=\d{5})", r"\1stake=10 "),
        (r"^[a-z]+:", lambda found: found[0].title()),
        (r"^(version|aim|game):.*", ""),
    ]
    chosen = random.sample(ways, random.randint(1, 4))
    lines = []
    for line in text.splitlines():
        for pattern, replacement in chosen:
            if random.random() < 0.7:
                line = re.sub(pattern, replacement, line)
        lines.append(line)
    return "\n".join(lines) + "\n"


STRAY_LINES = [
    *("Aim: 11123 ones", "aim: winn", "aim: target", "aim: mean", "Seat: 12345 chance"),
    *("target: 250", "target: 200", "target: lots", "seed: 7", "seed: x", "game: two", "game"),
    *("format: mega", "format: standard", "setting: games=3", "version: 1", "version: 9"),
    *("rules: golf", "joker: free", "set: spare_rolls=1", "players: Cy", "players: Ann, ann"),
    *("seat: Cy=computer", "seat: trained", "title: x", "", "---", "Cy: 12345 chance"),
    *("12345 chance", "12345", "total=231", "Ann: total=3", "Ann: scored 30", "Ann: resigns"),
    *("card ones=3", "Bob: card twos=7", "Ann: open chance", "Bob: open none total=200"),
    *("Ann: ones in 2 rolls", "Bob: 12345 ls=40", "Ann: full house", "Ann: 11111 keep all ones"),
]


def damaged(text, random):
    """With a slip or two: a line lost, doubled, moved or added, or a word or a character wrong."""
    lines = text.splitlines()
    for _ in range(random.randint(1, 2)):
        place = random.randrange(len(lines))
        if random.random() < 0.4:
            place = min(place, random.randrange(12))
        line = lines[place]
        cut = random.randint(0, len(line))
        words = line.split(" ")
        words.pop(random.randrange(len(words)))
        lines[place : place + 1] = random.choice(
            [
                [],
                [line, line],
                [line, random.choice(lines)],
                [random.choice(STRAY_LINES), line],
                [random.choice(STRAY_LINES), line],
                [line[:cut]],
                [line[:cut] + line[cut + 1 :]],
                [line[:cut] + random.choice('0123456789 :=,"#-+.kx') + line[cut:]],
                [re.sub(r"\d(?=\D*$)", str(random.randrange(10)), line)],
                [re.sub(r"(?<==)\d+", lambda found: nearby(found[0], random), line)],
                [" ".join(words)],
            ]
        )
    return "\n".join(lines) + "\n"


def nearby(number, random):
    return str(max(0, int(number) + random.choice([0, 0, 0, 0, -1, 1, 5, 50, 100])))
