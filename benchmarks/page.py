"""The page in Chromium: its size and speed, in a game for the mean and in one for the win.

.venv/bin/python -m benchmarks.page speed|work

`speed` goes by the clock, with the processor throttled, and needs a quiet machine. `work` gives
the processor time of the page's thread, unthrottled, which other programs hardly change.
"""

import gzip
import json
import random
import shutil
import statistics
import sys
import threading
import time
from itertools import compress
from operator import itemgetter

import yahtzee_solver as ys
from tests.support.browsers import CHROMIUMS, PHONE, launch_chromium
from tests.support.browsing import ChromiumTab, wait_for
from yahtzee_solver.web.server import SiteServer
from yahtzee_solver.web.site import site_files

THROTTLE = 4
VISITS = 5
PAUSE = 450
"""Milliseconds between two taps. Any quicker, and the page would take them for a double tap."""
LINKS = {"mean": "#/advise?dice=11666", "win": "#/advise?dice=11666&total=0&against=total=0"}
SEATS = {"mean": {"Ann": "advised"}, "win": {"Ann": "advised", "Bob": "advised"}}
WATCH = """
    window.times = { advice: [], reasons: [] };
    const SIGNS = { advice: "#reasons", reasons: "#reasons:not([aria-busy])" };
    const awaited = new Set(Object.keys(SIGNS));
    let began = 0;
    const onTap = () => {
        began = performance.now();
        for (const part of Object.keys(SIGNS)) awaited.add(part);
    };
    const look = () => {
        for (const part of awaited) {
            if (!document.querySelector(SIGNS[part])) continue;
            document.body.getBoundingClientRect();
            times[part].push(performance.now() - began);
            awaited.delete(part);
        }
    };
    addEventListener("click", onTap, true);
    const changes = { attributes: true, childList: true, subtree: true };
    new MutationObserver(look).observe(document, changes);
"""
"""Times from a tap, or from opening the page, until the advice and its reasons are laid out.

They include any wait for the worker that solves chances.
"""


def new_page(browser, throttle=1):
    """A page of a browser that has never been to the site, and its line to the developer tools."""
    page = browser.new_context(**PHONE).new_page()
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": throttle})
    page.add_init_script(WATCH)
    return page, tools


def time_to_reasons(page, url):
    page.goto(url)
    return wait_for(lambda: page.evaluate("times.reasons[0]"), "advice")


def new_game(browser, url, aim, throttle=1):
    """The page of a game that has just begun. A reload rids it of the tests' probe."""
    page, _ = new_page(browser, throttle)
    ChromiumTab(page, url).go().start(SEATS[aim], aim=aim)
    page.reload()
    return page


def best_play(solver, dice, turns):
    """The position after some turns of best play."""
    position = ys.Position.start(solver.rules)
    for _ in range(turns):
        kept = ()
        for roll in (1, 2, 3):
            hand = [*kept, *(dice.randint(1, 6) for _ in range(5 - len(kept)))]
            best = solver.advise(hand, position, roll=roll).best
            if (kept := best.dice) is None:
                position = position.score(best.box, hand, roll=roll)
                break
    return position


def duel_link(ours, theirs, hand):
    def card(position):
        made, upper = position.counters
        numbers = f"yahtzee_made={made};upper_total={upper};total={position.total:g}"
        return f"open={','.join(position.open_boxes)};{numbers}"

    return f"#/advise?{card(ours).replace(';', '&')}&dice={hand}&against={card(theirs)}"


def summary(name, times):
    print(f"  {name}: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")


def play(page):
    """Tap through a game by the advice, and say of each tap whether it brought advice."""
    dice = random.Random(0)
    buttons = page.locator(".key, .dock .primary")
    advised = []
    buttons.first.wait_for()
    while buttons.first.get_attribute("data-do") != "review":
        buttons.nth(dice.randrange(buttons.count())).tap()
        page.wait_for_timeout(PAUSE)
        buttons.first.wait_for()
        advised.append(page.locator("#reasons").count())
    return advised


def work(browser, url, aim):
    first = []
    for _ in range(VISITS):
        page, tools = new_page(browser)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        time_to_reasons(page, url + LINKS[aim])
        metrics = tools.send("Performance.getMetrics")["metrics"]
        first += [1000 * each["value"] for each in metrics if each["name"] == "TaskDuration"]
        page.context.close()
    summary(f"First advice of {VISITS} first visits", first)

    page = new_game(browser, url, aim)
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    advised = play(page)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    page.context.close()
    sent = [each for each in events if each["name"] == "EventDispatch"]
    sent.sort(key=itemgetter("ts"))
    taps = [each["tdur"] / 1000 for each in sent if each["args"]["data"]["type"] == "click"]
    summary(f"Each of a game's {sum(advised)} later ones", list(compress(taps, advised)))


def speed(browser, url, aim):
    first = []
    for _ in range(VISITS):
        page, _ = new_page(browser, THROTTLE)
        first.append(time_to_reasons(page, url + LINKS[aim]))
        page.context.close()
    summary(f"First advice of {VISITS} first visits", first)

    page = new_game(browser, url, aim, THROTTLE)
    play(page)
    later = page.evaluate("times")
    page.context.close()
    summary(f"Each of a game's {len(later['advice'])} later ones", later["advice"])
    summary("The same with their reasons, which follow a frame later", later["reasons"])


def endgames(browser, url, solver):
    page, _ = new_page(browser, THROTTLE)
    dice = random.Random(0)
    solves = []
    for _ in range(2 * VISITS):
        link = duel_link(best_play(solver, dice, 9), best_play(solver, dice, 9), "23446")
        began = time.perf_counter()
        ChromiumTab(page, url).go(link).prompts("to win")
        solves.append(1000 * (time.perf_counter() - began))
    summary("Chances for two cards with four turns left, whose worker is not throttled", solves)


def main() -> None:
    measure = {"speed": speed, "work": work}[(sys.argv[1:] or ["speed"])[0]]
    solver = ys.Solver()
    contents = {name: make() for name, make in site_files([solver]).items()}
    sizes = {name: len(gzip.compress(content)) / 1e6 for name, content in contents.items()}
    model = sizes.pop("games/yahtzee.chances.bin")
    print(f"The standard game's site, gzipped: {sum(sizes.values()):.2f} MB")
    print(f"Its model of chances, which only a game with an aim fetches: {model:.2f} MB")
    files = {name: lambda content=content: content for name, content in contents.items()}
    program = next(filter(None, map(shutil.which, CHROMIUMS)))
    with SiteServer(files, "127.0.0.1", 0) as server, launch_chromium(program) as browser:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for aim in LINKS:
            print(f"For the {aim}:")
            measure(browser, server.url, aim)
        if measure is speed:
            endgames(browser, server.url, solver)


if __name__ == "__main__":
    main()
