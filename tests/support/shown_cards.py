"""Holding the cards on the page's screen equal to Python's replay of the saved record."""

from yahtzee_solver.game.replay import read_records, replay

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")


def assert_cards_match_record(tab):
    """Returns Python's game."""
    shown, record, is_mid_turn = tab.rest().ask("cardsAndRecord")
    game = replay(read_records(record))
    assert [card["name"] for card in shown] == list(game.names), record
    for card, position in zip(shown, game.cards, strict=True):
        _assert_shows(card, position, record)
    # A turn has no line before its first whole roll, so Python cannot know whose it is.
    knows_mover = game.unfinished or not is_mid_turn
    if len(shown) > 1 and knows_mover and not game.is_over:
        marked = [seat for seat, card in enumerate(shown) if card["is_marked"]]
        assert marked == [game.mover], record
    return game


def _assert_shows(card, position, record):
    """A card that was copied in may lack its points and its total."""
    filled = set(position.rules.box_ids) - set(position.open_boxes)
    assert set(card["boxes"]) == filled, record
    for box, points in position.card.items():
        if box in filled:
            assert card["boxes"][box] == f"{points:g}", record
    if position.total is not None:
        assert card["sums"]["total"].replace(",", "") == f"{position.total:g}", record
    if position.total is not None and filled <= set(position.card):
        _assert_shows_sums(card["sums"], position, record)


def _assert_shows_sums(sums, position, record):
    points = {box: position.card[box] for box in position.rules.box_ids if box in position.card}
    bonuses = [text for row, text in sums.items() if row.endswith("-bonus") and text.isdigit()]
    assert sum(map(int, bonuses)) == position.total - sum(points.values()), record
    if "upper-sum" in sums:
        assert int(sums["upper-sum"]) == sum(points.get(box, 0) for box in UPPER), record
