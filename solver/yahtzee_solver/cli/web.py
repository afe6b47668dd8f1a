"""`yahtzee web`"""

import threading
import webbrowser

import click

from yahtzee_solver.cli import options
from yahtzee_solver.cli.command import Command, flag
from yahtzee_solver.cli.output import REPORTER, say
from yahtzee_solver.questions.site import SiteRequest
from yahtzee_solver.text import in_a_row
from yahtzee_solver.web.server import SiteServer

PORT = 8666
"""A browser keeps saved games by address, so the port is the same every time."""


@click.command("web", cls=Command)
@flag("--host ADDRESS", "Serve on this address; 0.0.0.0 lets phones in.", default="127.0.0.1")
@flag("--port N", "Serve on this port; 0 takes a free one.", click.IntRange(0, 65535), default=PORT)
@flag("--no-open", "Do not open a browser.")
@options.site_options
def command(site: SiteRequest, host: str, port: int, no_open: bool) -> None:
    """Play, ask and practise in a browser.

    \b
      yahtzee web
      yahtzee web --rules yatzy --rules house.toml
    """
    with SiteServer(site.files(), host, port, REPORTER) as server:
        say(f"The page is at {server.url} (Ctrl+C stops the server).")
        if urls := server.urls_for_others:
            say(f"On a phone in the same network, open {in_a_row(urls, 'or')}")
        if not no_open:
            # A browser in the terminal does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
