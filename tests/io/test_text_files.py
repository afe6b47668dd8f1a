"""Short files with accented names, in every encoding and with every newline that programs save."""

import io
import random
import subprocess
import sys

import pytest

import yahtzee_solver as ys
from yahtzee_solver.errors import RecordError
from yahtzee_solver.io.text_files import read_source
from yahtzee_solver.records.reader import parse_records

WESTERN = "Ann José Zoë Müller Åsa Søren François Ægir Björn Iñaki Þóra O\u2019Neil Šárka Éva João"
WESTERN += " OTTO MZ"  # Fonts and programs begin with these letters.
OTHERS = "Łukasz 李明 Ольга Nguyễn Ann🎲 محمد שרה สมชาย 김민수 Ελένη さくら"
FILES = [
    "{}: 66666 y\n",
    "players: {}, Bob\n",
    "Ones,3\nName,{}",
    "{}\x1b[2J\x07: 66666 y\n",
    "Box;{}\nFünfer;15\n",
    "Spieler;{}\nGroße Straße;40\n",
    "Kåk\t25\n# {} \u2013 5 €\n",
    'title = "{}"\nextends = "yahtzee"\n',
]


def read(data):
    return read_source(io.BytesIO(data), most_bytes=1_000_000, error=RecordError)[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", ["", "李明"])
def test_a_byte_order_mark_is_enough_to_tell_the_encoding(encoding, text):
    assert read(f"\ufeff{text}".encode(encoding)) == text


@pytest.mark.parametrize(
    ("encoding", "mark"),
    [
        *((name, mark) for name in ("utf-8", "utf-16-le", "utf-16-be") for mark in ("", "\ufeff")),
        ("utf-32-le", "\ufeff"),
        ("utf-32-be", "\ufeff"),
        ("cp1252", ""),
    ],
)
@pytest.mark.parametrize(("newline", "end"), [("\n", ""), ("\r", ""), ("\r\n", "\x1a")])
def test_every_encoding_gives_the_same_text(encoding, mark, newline, end):
    names = WESTERN if encoding == "cp1252" else f"{WESTERN} {OTHERS}"
    for text in (file.format(name) for file in FILES for name in names.split()):
        assert read((mark + text.replace("\n", newline) + end).encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["cp850", "mac_roman"])
def test_an_older_encoding_spoils_only_the_accents(encoding):
    assert read("Name,Åsa Müller\nOnes,3\n".encode(encoding)).endswith("ller\nOnes,3\n")


def test_latin_1_opens_with_the_bytes_that_windows_leaves_unused():
    text = "Name,Åsa\x81\x8d\x8f\x90\x9d\nOnes,3\n"
    assert read(text.encode("latin-1")) == text


def test_one_accent_at_the_end_of_a_long_file_decides():
    text = "Ones,3\n" * 100_000 + "Name,José"
    for encoding in ("utf-8", "cp1252"):
        assert read(text.encode(encoding)) == text


def test_any_bytes_are_text_or_are_refused():
    chance = random.Random(1)
    starts = [
        b"",
        b"Ones,3",
        *("Ones,3".encode(name) for name in ("utf-8-sig", "utf-16", "utf-32")),
    ]
    refused = 0
    for _ in range(2000):
        try:
            assert "\0" not in read(chance.choice(starts) + chance.randbytes(chance.randrange(9)))
        except RecordError as error:
            assert "is not a text file" in str(error)
            refused += 1
    assert refused


@pytest.mark.parametrize(
    "name", ["Jürgen", "Zoë", "Åsa", "مهدی\u200cپور", "प्रिया", *OTHERS.split()]
)
def test_a_saved_game_keeps_its_names(name, yahtzee, tmp_path):
    path = tmp_path / "game.txt"
    yahtzee.text(["play", path, "--players", f"{name},Bob"], input="66666\ny\n")
    saved = path.read_text("utf-8")
    yahtzee.text(["play", path, "--resume"], input="12345\nhs\n")
    assert path.read_text("utf-8").startswith(saved)
    (record,) = parse_records(read(path.read_bytes()), "game.txt")
    assert record.players == (name, "Bob")
    assert len(record.turns) == 2


@pytest.mark.parametrize("title", ["Jürgen", "Fünfer", *OTHERS.split()])
def test_written_rules_keep_their_title(title, tmp_path):
    path = tmp_path / "rules.toml"
    path.write_bytes(ys.load_rules("yahtzee", title=title).to_toml().encode())
    assert ys.load_rules(path).title == title


def test_a_built_in_game_needs_no_decoder():
    code = "import sys, yahtzee_solver as ys; ys.load_rules('yatzy'); print(*sys.modules)"
    assert "chardet" not in subprocess.check_output([sys.executable, "-c", code], text=True)
