"""The Joker of a rule file, as the manual describes it."""

NAMED = {
    "forced": {"goes": ["matching", "lower", "upper"], "values": "matching box filled"},
    "free": {"values": "matching box filled"},
    "original": {"goes": ["lower", "upper"], "values": "always", "scores": {"upper": 0}},
}


def joker_table(joker, yahtzee_box):
    """All the keys of a Joker that is given by its name or by some of them; none for no Joker."""
    if joker == "none":
        return {}
    keys = NAMED[joker] if isinstance(joker, str) else joker
    return {"when": f"extra {yahtzee_box}", "goes": ["all"], **keys}


def joker_boxes(joker, select, matching, filled):
    """The open boxes of the first place that has any."""
    for place in joker["goes"] if isinstance(joker["goes"], list) else [joker["goes"]]:
        names = place if isinstance(place, list) else [place]
        boxes = set().union(*(matching if name == "matching" else select(name) for name in names))
        if boxes - filled:
            return boxes - filled
    raise AssertionError("a Joker has no legal move")
