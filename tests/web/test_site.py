"""`export site` and `yahtzee web`, without a browser."""

import gzip
import re
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

import pytest

from yahtzee_solver.questions.site import SiteRequest

SAMPLES = Path(__file__).parents[1] / "samples"


def test_the_standard_site_is_small_and_names_no_other(yahtzee, tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    yahtzee.text(["export", "site", "--rules", "yahtzee", "-o", tmp_path])
    model = tmp_path / "games/yahtzee.chances.bin"
    assert model.exists()
    contents = [path.read_bytes() for path in tmp_path.rglob("*.*") if path != model]
    assert sum(len(gzip.compress(content)) for content in contents) < 1_600_000
    assert {url for content in contents for url in re.findall(rb"https?://[\w.]+", content)} == {
        b"http://www.w3.org"  # The name of SVG's namespace, which is never fetched.
    }
    assert (tmp_path / "mine.txt").read_text() == "mine"


def test_by_default_it_offers_the_common_games_and_every_joker():
    names = {Path(name).stem for name in SiteRequest().files() if name.startswith("games/")}
    jokers = {f"yahtzee-joker-{joker}" for joker in ("free", "original", "none")}
    assert {"yahtzee", "yatzy", "kniffel", "yahtzee-spare-rolls-1", *jokers} <= names


def test_a_rule_files_text_cannot_end_the_script(tmp_path):
    (file := tmp_path / "House Rules.toml").write_text('extends = "golf"\ntitle = "</script><b>"')
    files = SiteRequest((str(file),)).files()
    assert "games/house-rules.bin" in files
    assert b"<b>" not in files["index.html"]()


@pytest.mark.parametrize(
    ("game", "cause"),
    [("maxi-yatzy", "too large for a pack"), (SAMPLES / "rules-format-1.toml", "painted dice")],
)
def test_a_game_that_the_page_cannot_offer_is_refused(game, cause, yahtzee, tmp_path):
    flags = ["--rules", "yahtzee", "--rules", game]
    assert cause in yahtzee.error(["export", "site", *flags, "-o", tmp_path / "site"])
    assert not (tmp_path / "site").exists()


def test_a_busy_port_is_named(yahtzee):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        error = yahtzee.error(f"web --no-open --rules golf --port {port}")
    assert f"port {port}" in error and "--port" in error


@pytest.mark.skipif(sys.platform == "win32", reason="It sends the signal of Ctrl+C.")
def test_the_server_serves_the_sites_files_and_nothing_else(tmp_path):
    (tmp_path / "private.json").write_text("{}")
    command = [sys.executable, "-m", "yahtzee_solver", "web", "--no-open", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1])

            def get(path, method="GET"):
                connection = HTTPConnection("127.0.0.1", port)
                connection.request(method, path)
                with connection.getresponse() as response:
                    return response.status, response.getheader("Content-Type")

            assert get("/") == (200, "text/html")
            assert get("/main.js?x", "HEAD") == (200, "text/javascript")
            assert get("/games/yahtzee.bin") == (200, "application/octet-stream")
            for path in ("/private.json", "/../site.py", "/%2e%2e/site.py", "/engine/", "/games"):
                assert get(path)[0] == 404
            assert get("/", "PUT")[0] == 501
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 130
