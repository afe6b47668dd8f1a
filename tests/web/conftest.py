"""Node and the browsers. A test that needs a missing one is skipped, or under `.ci/run` fails."""

import json
import os
import re
import shutil
import subprocess
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest

import yahtzee_solver as ys
from tests.support import browsers
from tests.support.browsers import CHROMIUMS, PHONE, UPRIGHT
from tests.support.browsing import ChromiumTab, Tab
from yahtzee_solver.web.files import STATIC
from yahtzee_solver.web.pack import pack_bytes
from yahtzee_solver.web.pack_chances import model_bytes
from yahtzee_solver.web.server import SiteServer
from yahtzee_solver.web.site import site_files

TWIN = Path(__file__).parents[1] / "support/twin.mjs"
AXE = Path(__file__).parents[2] / ".ci/js/node_modules/axe-core/axe.min.js"


def lacking(what):
    stop = pytest.fail if os.environ.get("YAHTZEE_TEST_EVERYTHING") else pytest.skip
    stop(f"This test needs {what}.")


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or lacking(f"{names[0]} on the PATH")


@pytest.fixture(scope="session")
def node():
    """`node(code, given)` runs the body of an async function of `given`, and returns its result."""
    path = program("node")

    def run(code, given=None):
        script = f"""
            import {{ json }} from "node:stream/consumers";
            const run = async (given) => {{ {code} }};
            console.log(JSON.stringify(await run(await json(process.stdin))));
        """
        command = [path, "--input-type=module", "--eval", script]
        done = subprocess.run(command, input=json.dumps(given), capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture(scope="session")
def twin(node, tmp_path_factory):
    """`twin(code, solver, **given)` runs code that has `twin`, on a site of one game."""
    sites = {}

    def run(code, solver, chances=False, **given):
        if solver not in sites:
            index = site_files([solver])["index.html"]().decode()
            editions = json.loads(re.search('id="editions">(.*?)</script>', index)[1])
            pack = tmp_path_factory.mktemp("twin") / "pack.bin"
            pack.write_bytes(pack_bytes(solver))
            sites[solver] = {"editions": editions, "pack": str(pack), "static": STATIC.as_uri()}
        site = sites[solver]
        if chances and "model" not in site:
            site["model"] = f"{site['pack']}.model"
            Path(site["model"]).write_bytes(model_bytes(solver))
        helper = json.dumps(TWIN.as_uri())
        prelude = f"const twin = await (await import({helper})).openTwin(given);"
        return node(prelude + code, given | site)

    return run


@pytest.fixture(scope="session")
def axe():
    return AXE.read_text(encoding="utf-8") if AXE.exists() else lacking("axe-core: run `npm ci`")


@pytest.fixture(scope="session")
def files(solver_for):
    """The content of a site with the standard game, and Yacht with a spare roll."""
    solvers = [solver_for(), ys.Solver(ys.load_rules("yacht", spare_rolls=1))]
    return {name: make() for name, make in site_files(solvers).items()}


@pytest.fixture
def server(files):
    """The site at `server.page`, which is a sub-path. A test may change `server.content`."""
    with SiteServer({}, "127.0.0.1", 0) as server:
        server.content, server.page = dict(files), server.url + "family/dice/"
        for name in files:
            server.files[f"/family/dice/{name}"] = lambda name=name: server.content[name]
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def chromium():
    with browsers.launch_chromium(program(*CHROMIUMS)) as browser:
        yield browser


@pytest.fixture
def phone(chromium, server):
    """`phone()` is a tab in a new browser. No tab may fail, or call another site."""
    problems = []

    def check_request(request):
        if not request.url.removeprefix("blob:").startswith(server.url):
            problems.append(request.url)

    with ExitStack() as stack:

        def open_tab(link="", **settings):
            usual = PHONE | {"service_workers": "block"}
            context = chromium.new_context(reduced_motion="reduce", **usual | settings)
            stack.callback(context.close)
            context.on("weberror", lambda error: problems.append(error.error.stack))
            context.on("request", check_request)
            return ChromiumTab(context.new_page(), server.page).go(link)

        yield open_tab
    assert problems == []


@pytest.fixture(scope="module", params=["chromium", "firefox", "webkit"])
def driver(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    with ExitStack() as stack:
        if request.param == "firefox":
            yield stack.enter_context(browsers.launch_firefox(program("firefox-esr"), folder))
        elif request.param == "webkit":
            programs = program("WebKitWebDriver"), program("Xvfb")
            yield stack.enter_context(browsers.launch_webkit(*programs, folder))
        else:
            browser = stack.enter_context(browsers.launch_chromium(program(*CHROMIUMS)))
            yield browsers.Chromium(browser.new_page(reduced_motion="reduce", **PHONE))


@pytest.fixture
def tab(driver, server):
    """The site's first screen in each browser, upright, with nothing stored. No script may fail."""
    tab = Tab(driver, server.page).go().resize(*UPRIGHT)
    yield tab
    errors = tab.errors()
    driver.evaluate("localStorage.clear()")
    driver.visit("about:blank")
    assert errors == []
