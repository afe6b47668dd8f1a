"""Records the answers that tests/fingerprint compares with, in tests/samples/fingerprint.json.

    .venv/bin/python -m tests.fingerprint.record [NAME...]

Without names it records every question. A name may be a pattern, such as 'match-*-win'. Record an
answer again only when it is meant to change. Tables are solved afresh, here and in the test, unless
YAHTZEE_FINGERPRINT_CACHE names a folder to keep them in.
"""

import argparse
import time
from fnmatch import fnmatchcase

from tests.fingerprint import answers, questions


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help="a question, or a pattern")
    patterns = parser.parse_args().names
    for pattern in patterns:
        if not any(fnmatchcase(name, pattern) for name in questions.QUESTIONS):
            parser.error(f"no question is named {pattern}")
    recorded = answers.read() if patterns else {}
    with questions.own_cache():
        for name in questions.QUESTIONS:
            if not patterns or any(fnmatchcase(name, pattern) for pattern in patterns):
                start = time.perf_counter()
                recorded[name] = questions.ask(name)
                print(f"{time.perf_counter() - start:6.2f} s  {name}", flush=True)
    answers.write({name: each for name, each in recorded.items() if name in questions.QUESTIONS})


if __name__ == "__main__":
    main()
