"""The page in Chromium: its size and speed.

.venv/bin/python -m benchmarks.page speed|work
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

from playwright.sync_api import sync_playwright

import yahtzee_solver as ys
from tests.support.browsing import CHROMIUM_FLAGS, CHROMIUMS, ECHO_TIME, PHONE, Tab
from yahtzee_solver.web.server import SiteServer
from yahtzee_solver.web.site import site_files

THROTTLE = 4
VISITS = 5
WATCH = """
    window.times = { advice: [], reasons: [] };
    let began;
    const note = (list) => {
        document.body.getBoundingClientRect();
        list.push(performance.now() - (began ?? 0));
    };
    addEventListener("click", () => (began = performance.now()), true);
    addEventListener("click", () => document.querySelector("#reasons") && note(times.advice));
    new MutationObserver(
        () => document.querySelector("#reasons:not([aria-busy])") && note(times.reasons),
    ).observe(document, { attributeFilter: ["aria-busy"], subtree: true });
"""
"""Times from a tap, or from opening the page, until the advice and its reasons are laid out."""


def open_tab(browser, url, throttle=1):
    """A tab of a browser that has never been to the site."""
    page = browser.new_context(**PHONE).new_page()
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": throttle})
    page.add_init_script(WATCH)
    return Tab(page, url)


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
    print(f"{name}: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")


def play(tab, dice):
    """Tap through a game by the advice, and say of each tap whether it brought advice."""
    advised = []
    while "Final" not in tab.page.locator(".prompt").inner_text():
        buttons = tab.page.locator(".key, .dock .primary")
        buttons.nth(dice.randrange(buttons.count())).click()
        tab.page.wait_for_timeout(1000 * ECHO_TIME)
        advised.append(tab.page.locator("#reasons").count())
    return advised


def work(browser, url, solver):
    """The processor time of the page's thread, unthrottled. Other programs hardly change it."""
    first = []
    for _ in range(VISITS):
        tab = open_tab(browser, url)
        session = tab.page.context.new_cdp_session(tab.page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        tab.go("#/advise?dice=11666").sees("Going for")
        metrics = session.send("Performance.getMetrics")["metrics"]
        first += [1000 * each["value"] for each in metrics if each["name"] == "TaskDuration"]
        tab.page.context.close()
    summary(f"First advice of {VISITS} first visits", first)

    tab = open_tab(browser, url).go().start({"Ann": "advised"})
    browser.start_tracing(page=tab.page, categories=["devtools.timeline"])
    advised = play(tab, random.Random(0))
    events = json.loads(browser.stop_tracing())["traceEvents"]
    sent = sorted(
        (each for each in events if each["name"] == "EventDispatch"), key=itemgetter("ts")
    )
    taps = [each["tdur"] / 1000 for each in sent if each["args"]["data"]["type"] == "click"]
    summary(f"Each of a game's {sum(advised)} later ones", list(compress(taps, advised)))


def speed(browser, url, solver):
    first, dice = [], random.Random(0)
    for _ in range(VISITS):
        tab = open_tab(browser, url, THROTTLE).go("#/advise?dice=11666")
        tab.prompts("Keep 6 6 6")
        first.append(tab.page.wait_for_function("times.reasons[0]").json_value())
        tab.page.context.close()
    summary(f"First advice of {VISITS} first visits", first)

    tab = open_tab(browser, url, THROTTLE).go().start({"Ann": "advised"})
    play(tab, dice)
    later = tab.page.evaluate("times")
    summary(f"Each of a game's {len(later['advice'])} later ones", later["advice"])
    summary("The same with their reasons, which follow a frame later", later["reasons"])

    solves = []
    for _ in range(2 * VISITS):
        link = duel_link(best_play(solver, dice, 9), best_play(solver, dice, 9), "23446")
        began = time.perf_counter()
        tab.go(link).prompts("to win")
        solves.append(1000 * (time.perf_counter() - began))
    summary("Chances for two cards with four turns left, whose worker is not throttled", solves)


def main() -> None:
    measure = {"speed": speed, "work": work}[(sys.argv[1:] or ["speed"])[0]]
    solver = ys.Solver()
    contents = {name: make() for name, make in site_files([solver]).items()}
    size = sum(len(gzip.compress(content)) for content in contents.values())
    print(f"The standard game's site: {size / 1e6:.2f} MB gzipped")
    files = {name: lambda content=content: content for name, content in contents.items()}
    with SiteServer(files, "127.0.0.1", 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        path = next(filter(None, map(shutil.which, CHROMIUMS)))
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        measure(browser, server.url, solver)


if __name__ == "__main__":
    main()
