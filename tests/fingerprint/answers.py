"""How answers are shortened, stored and compared."""

import hashlib
import json
import math
from collections import defaultdict
from pathlib import Path

import numpy as np

SAMPLE = Path(__file__).parents[1] / "samples" / "fingerprint.json"
TOLERANCE = 1e-9

# These keys hold sentences for people, which may be reworded.
PROSE = {"notes", "note", "message", "meaning", "weighed_by", "reason", "habit", "title"}
# These describe in words how ties and forbidden boxes are treated.
PROSE |= {"illegal_moves", "ties"}
# The wording of these is left out too, but whether they say anything is kept.
FLAGS = {"estimate", "error"}


def plain(value):
    """The value in JSON's types, without its prose."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {
            str(key): bool(each) if key in FLAGS and isinstance(each, str) else plain(each)
            for key, each in value.items()
            if key not in PROSE
        }
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    return value


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:10]


def leaves(value, path="", place=()):
    """Each number, text or empty list in the value, with its keys and its places in lists."""
    if isinstance(value, dict):
        for key, each in sorted(value.items()):
            yield from leaves(each, f"{path}.{key}" if path else key, place)
    elif isinstance(value, list) and value:
        for index, each in enumerate(value):
            yield from leaves(each, path, (*place, index))
    else:
        yield path, place, value


def column(cells):
    """A digest of the discrete part, then the floats' sum and a sum that depends on their order."""
    floats = [value for _, value in cells if isinstance(value, float)]
    discrete = digest([(at, 0.0 if isinstance(value, float) else value) for at, value in cells])
    if not floats:
        return discrete
    weighted = (value * (1 + index * 0.6180339887 % 1) for index, value in enumerate(floats))
    return [discrete, math.fsum(floats), math.fsum(weighted)]


def summary(rows, full=1):
    """A few full rows, and a summary of each key by itself, so that a new key changes nothing."""
    rows = plain(list(rows))
    columns = defaultdict(list)
    for path, place, value in leaves(rows):
        columns[path].append((place, value))
    return {
        "count": len(rows),
        "first": shortened(rows[:full]),
        "columns": {path: column(cells) for path, cells in columns.items()},
    }


def shortened(value, longest=8):
    """The value, with a summary in place of each long list."""
    if isinstance(value, dict):
        if len(value) > 20 and all(key.lstrip("-")[:1].isdigit() for key in value):
            return summary(value.items())
        return {key: shortened(each, longest) for key, each in value.items()}
    if isinstance(value, list):
        if len(value) > longest:
            return summary(value, full=1 if isinstance(value[0], dict | list) else 5)
        return [shortened(each, longest) for each in value]
    return value


def differences(recorded, found, path="answer"):
    """A line for each place where `found` departs from `recorded`. New keys are allowed."""
    if isinstance(recorded, dict) and isinstance(found, dict):
        for key, each in recorded.items():
            if key in found:
                yield from differences(each, found[key], f"{path}[{key!r}]")
            else:
                yield f"{path}: {key!r} is missing"
    elif isinstance(recorded, list) and isinstance(found, list) and len(recorded) == len(found):
        for index, pair in enumerate(zip(recorded, found, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif not same(recorded, found):
        yield f"{path}: recorded {recorded!r}, found {found!r}"


def same(recorded, found):
    if type(recorded) is not type(found):
        return False
    if isinstance(recorded, float):
        return math.isclose(recorded, found, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
    return recorded == found


def read():
    return json.loads(SAMPLE.read_text(encoding="utf-8"))


def write(answers):
    """Stores a question a line. Twelve digits are well within the tolerance."""
    rounded = json.loads(json.dumps(answers), parse_float=lambda text: float(f"{float(text):.12g}"))
    lines = (
        f"{json.dumps(name)}: {json.dumps(answer, separators=(',', ':'))}"
        for name, answer in sorted(rounded.items())
    )
    SAMPLE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
