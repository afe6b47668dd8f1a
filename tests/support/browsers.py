"""Chromium, Firefox and WebKit behind one small interface, with real pointer events.

Each is the system's own browser. Their updates and telemetry are off, and so are their animations.
"""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

PATIENCE = 60
"""Seconds for which anything is awaited. Only a test that fails waits as long."""
UPRIGHT = (360, 700)
SIDEWAYS = (740, 340)


class Driver(Protocol):
    """One tab of a browser."""

    def visit(self, url: str) -> None: ...

    def reload(self) -> None: ...

    def evaluate(self, expression: str) -> Any:
        """The value of a JavaScript expression in the page. A promise is awaited."""

    def touch(self, x: int, y: int) -> None:
        """Press and release at a point of the screen. Whatever lies on top there gets the tap."""

    def resize(self, width: int, height: int) -> None:
        """Give the page this much room, or the least that the browser allows."""

    def screenshot(self) -> bytes: ...


CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")
PHONE = {
    "viewport": {"width": UPRIGHT[0], "height": UPRIGHT[1]},
    "has_touch": True,
    "locale": "en-US",
}
"""The settings of a Playwright context."""
_CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def launch_chromium(program: str):
    """Playwright's browser, whose pages `Chromium` drives."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_CHROMIUM_FLAGS)


class Chromium:
    """A page of Playwright's, with a touch screen."""

    def __init__(self, page):
        self.page = page
        page.set_default_timeout(1000 * PATIENCE)

    def visit(self, url):
        self.page.goto(url)

    def reload(self):
        self.page.reload()

    def evaluate(self, expression):
        from playwright.sync_api import Error

        try:
            return self.page.evaluate(expression)
        except Error as error:
            if "context was destroyed" not in error.message:
                raise
        # The page has reloaded itself, so the new one is asked.
        return self.page.evaluate(expression)

    def touch(self, x, y):
        self.page.touchscreen.tap(x, y)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def screenshot(self):
        return self.page.screenshot()


_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "dom.w3c_touch_events.enabled": 1,
    "dom.storageManager.prompt.testing": True,
    "dom.storageManager.prompt.testing.allow": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "intl.accept_languages": "en-US",
    "ui.prefersReducedMotion": 1,
}
"""Marionette's own already turn off updates and telemetry."""


@contextmanager
def launch_firefox(program: str, folder: Path) -> Iterator[Driver]:
    from marionette_driver.marionette import Marionette

    marionette = Marionette(
        bin=program,
        app="fxdesktop",
        port=0,
        headless=True,
        prefs=_FIREFOX_PREFERENCES,
        workspace=str(folder),
        gecko_log=str(folder),
    )
    # The profile goes with its folder. Otherwise it tidies up, noisily, while Python is closing.
    marionette.instance.profile.restore = False
    try:
        marionette.start_session({"timeouts": {"script": 1000 * PATIENCE}})
        yield Firefox(marionette)
    finally:
        marionette.cleanup()


class Firefox:
    """Firefox through Marionette, with a touch screen."""

    def __init__(self, marionette):
        self._marionette = marionette

    def visit(self, url):
        self._marionette.navigate(url)

    def reload(self):
        # Marionette's own `refresh` goes past the service worker, as Shift and Reload does.
        url = self._marionette.get_url()
        self.visit("about:blank")
        self.visit(url)

    def evaluate(self, expression):
        return self._marionette.execute_script(f"return {expression}", sandbox=None)

    def touch(self, x, y):
        finger = self._marionette.actions.sequence("pointer", "finger", {"pointerType": "touch"})
        finger.pointer_move(x, y, duration=0).pointer_down().pointer_up().perform()

    def resize(self, width, height):
        # The window cannot be as narrow as a phone, but the page's frame within it can.
        frame = "gBrowser.selectedBrowser.style"
        size = f"min-width: {width}px; max-width: {width}px;"
        size += f"min-height: {height}px; max-height: {height}px"
        with self._marionette.using_context("chrome"):
            self._marionette.execute_script(f"{frame}.cssText = '{size}'")

    def screenshot(self):
        return self._marionette.screenshot(format="binary", full=False)


@contextmanager
def launch_webkit(program: str, xvfb: str, folder: Path) -> Iterator[Driver]:
    """WebKitGTK, whose `program` is WebKitWebDriver. It has no headless mode."""
    from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

    settings = folder / "gtk-3.0/settings.ini"
    settings.parent.mkdir()
    settings.write_text("[Settings]\ngtk-enable-animations=false\n")
    homes = {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "CACHE", "DATA")}
    with _virtual_screen(xvfb) as display:
        screen = {"DISPLAY": display, "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1", "LC_ALL": "C"}
        # Xvfb has no graphics card, and to imitate one costs more than to do without.
        drawing = {"WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1", "LP_NUM_THREADS": "0"}
        service = WebKitGTKService(program, env=os.environ | homes | screen | drawing)
        options = WebKitGTKOptions()
        options.timeouts = {"script": 1000 * PATIENCE}
        with WebKitGTK(options, service) as selenium:
            yield WebKit(selenium)


@contextmanager
def _virtual_screen(xvfb: str) -> Iterator[str]:
    """An X server on a free display, which it names once it is ready."""
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x900x24"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    with server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class WebKit:
    """WebKitGTK through WebDriver, with a mouse. Its window is about 450 px wide or more."""

    def __init__(self, selenium):
        self._selenium = selenium

    def visit(self, url):
        self._selenium.get(url)

    def reload(self):
        self._selenium.refresh()

    def evaluate(self, expression):
        return self._selenium.execute_script(f"return {expression}")

    def touch(self, x, y):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        actions = ActionBuilder(self._selenium, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def resize(self, width, height):
        toolbar = self._selenium.get_window_size()["height"] - self.evaluate("innerHeight")
        self._selenium.set_window_size(max(width, 450), height + toolbar)

    def screenshot(self):
        return self._selenium.get_screenshot_as_png()
