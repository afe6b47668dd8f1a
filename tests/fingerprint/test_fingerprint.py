"""Today's answers against those recorded by `tests/fingerprint/record.py`."""

import pytest

from tests.fingerprint import answers, questions


@pytest.fixture(scope="module")
def recorded(shared_cache):
    with questions.own_cache():
        yield answers.read()


@pytest.mark.parametrize("name", questions.QUESTIONS)
def test_answer(name, recorded):
    found = list(answers.differences(recorded[name], questions.ask(name)))
    assert not found, "\n".join(found[:20])


def test_every_recorded_question_is_asked(recorded):
    assert set(recorded) == set(questions.QUESTIONS)
