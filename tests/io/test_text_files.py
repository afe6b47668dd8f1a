"""Short files with accented names, in every encoding and with every newline that programs save."""

import io
import subprocess
import sys

import pytest

from yahtzee_solver.errors import RecordError
from yahtzee_solver.io.text_files import read_source

WESTERN = "Ann José Zoë Müller Åsa Søren François Ægir Björn Iñaki Þóra O\u2019Neil Šárka Éva João"
OTHERS = "Łukasz 李明 Ольга Nguyễn Ann🎲"
FILES = [
    "{}: 66666 y\n",
    "players: {}, Bob\n",
    "Ones,3\nName,{}",
    "Box;{}\nFünfer;15\n",
    "Spieler;{}\nGroße Straße;40\n",
    "Kåk\t25\n# {} \u2013 5 €\n",
    'title = "{}"\nextends = "yahtzee"\n',
]


def read(data):
    return read_source(io.BytesIO(data), most_bytes=1000, error=RecordError)[1]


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


def test_a_built_in_game_needs_no_decoder():
    code = "import sys, yahtzee_solver as ys; ys.load_rules('yatzy'); print(*sys.modules)"
    assert "charset_normalizer" not in subprocess.check_output(
        [sys.executable, "-c", code], text=True
    )
