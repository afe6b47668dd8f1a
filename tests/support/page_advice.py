"""Holding what the page advises equal to Python's advice."""

import pytest


def words(rules, option):
    if option.box:
        title = rules.boxes[rules.box_ids.index(option.box)].title
        whole_pay = "" if option.payoff == option.points else f", worth {option.payoff:g}"
        return f"{option.points} in {title}{whole_pay}"
    return "Keep " + " ".join(map(str, option.dice)) if option.dice else "Reroll all"


def assert_shows(tab, advice):
    rules = advice.position.rules
    tab.prompts(words(rules, advice.best))
    scale = 1 if advice.is_mean else 100
    shift = (advice.position.total or 0) if advice.is_mean else 0
    assert [(move, float(value.strip("<>%"))) for move, value in tab.moves()] == [
        (words(rules, each), pytest.approx(each.value * scale + shift, abs=0.1))
        for each in advice.options
    ]
