"""Someone at the web table, who does only what a person could."""

import json
from contextlib import contextmanager

from playwright.sync_api import Locator, expect

PATIENCE_MS = 30_000
# Resolves to loopback, but is to the browser what a LAN address is: not a secure context.
LAN_HOST = "table.test"
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


class Visitor:
    """A hasty one skips the page's pauses against double taps, to play a whole game quickly."""

    def __init__(self, browser, url, phone=False, hasty=False):
        self.hasty = hasty
        self.url = url
        self.phone = phone
        # The browser logs each refused request as an error, and some tests ask for those.
        self.failing_requests = False
        self._faults = []
        self.context = browser.new_context(reduced_motion="reduce", **(PHONE if phone else DESKTOP))
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("weberror", lambda error: self._faults.append(error.error.stack))
        self.context.on("console", self._on_console)
        self.context.on("request", self._on_request)
        if hasty:
            self.context.clock.install()
        self.page = self.context.new_page()

    def _on_console(self, message):
        allowed = self.failing_requests and message.text.startswith("Failed to load resource")
        if message.type == "error" and not allowed:
            self._faults.append(f"{message.text} at {message.location['url']}")

    def _on_request(self, request):
        if not request.url.startswith(f"{self.url}/"):
            self._faults.append(f"A request to another host: {request.url}")

    def leave(self):
        """Leaves the profile as new, and returns the faults seen."""
        for page in self.context.pages[1:]:
            page.close()
        self.page.unroute_all()
        self.context.set_offline(False)
        self.resize(**(PHONE if self.phone else DESKTOP)["viewport"])
        self._go_nowhere().evaluate("localStorage.clear(), sessionStorage.clear()")
        faults, self._faults = self._faults, []
        return faults

    def _go_nowhere(self):
        self.open("#/nowhere")
        expect(self.headline).to_have_text("No such page")
        return self.page

    def open(self, place="#/"):
        self.page.goto(f"{self.url}/{place}")
        return self

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        return self

    def sit(self, created, seat=0, host=False, confirm=None):
        """Opens a game that was made through the API, with a seat stored as 0.1.0 stored it."""
        game = created["game"]
        saved = {name: game[name] for name in ("id", "ruleset", "created_at")}
        saved["invite"] = created["tokens"]["invite"]
        saved["seats"] = [{"seat": seat, "token": created["tokens"]["seats"][seat]}]
        if host:
            saved["host"] = created["tokens"]["host"]
        stored = {f"signalbox:game:{game['id']}": saved, "signalbox:confirm": confirm}
        self._go_nowhere().evaluate(
            "items => items.forEach(([key, value]) => localStorage.setItem(key, value))",
            [[key, json.dumps(value)] for key, value in stored.items()],
        )
        self.open(f"#/game/{game['id']}")
        expect(self.button("Menu")).to_be_visible()
        return self

    @property
    def game_id(self):
        return self.page.url.rpartition("/")[2]

    @property
    def table(self):
        return self.page.locator(".table")

    @property
    def headline(self):
        return self.page.locator("h1")

    @property
    def alert(self):
        return self.page.get_by_role("alert")

    @property
    def log(self):
        return self.page.get_by_role("log")

    @property
    def prompt(self):
        return self.page.locator(".status p")

    @property
    def sign(self):
        """Says why a press did nothing."""
        return self.page.locator(".ignored")

    @property
    def news(self):
        return self.page.locator(".news")

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    def station(self, name):
        return self.page.locator(f"[data-station={name}]")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def panel(self, name):
        return self.page.get_by_role("region", name=name)

    def link_in(self, label):
        return self.page.get_by_label(label, exact=True).input_value()

    def is_to_act(self):
        """Waits for this seat's turn, or for the end."""
        self.page.locator(".status.yours, .status.over").wait_for()
        return self.page.locator(".status.yours").count() == 1

    def pause(self):
        """Waits as a person does, until the page takes the next press."""
        if self.hasty:
            self.context.clock.run_for(500)
        self.page.wait_for_function(
            "() => !document.querySelector('[data-settling], .shield:not([hidden])')", polling=20
        )

    def press(self, *controls):
        """Presses each in turn. Text stands for the button of that name."""
        for control in controls:
            control = control if isinstance(control, Locator) else self.button(control)
            control.wait_for()
            self.pause()
            control.tap() if self.phone else control.click()

    def middle(self, control):
        control = control if isinstance(control, Locator) else self.button(control)
        control.scroll_into_view_if_needed()
        self.pause()
        box = control.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def press_at(self, x, y):
        """Presses whatever is there, ready or not."""
        (self.page.touchscreen.tap if self.phone else self.page.mouse.click)(x, y)

    def press_twice(self, control, apart_ms=300):
        """A double tap or click, on a stopped clock so that a slow machine changes nothing."""
        assert self.hasty
        spot = self.middle(control)
        with self.stopped_clock():
            self.press_at(*spot)
            self.page.locator(".table[aria-busy=true]").wait_for(state="detached")
            self.context.clock.run_for(apart_ms)
            self.press_at(*spot)
        self.pause()

    @contextmanager
    def stopped_clock(self):
        self.context.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 2)
        try:
            yield
        finally:
            self.context.clock.resume()

    def move(self, *steps):
        """Makes a move and waits until the page shows it. Returns the action that was sent.

        A step is something to press, or a function.
        """
        with self.page.expect_response(lambda reply: "/actions" in reply.url) as answer:
            for step in steps:
                step() if callable(step) else self.press(step)
        assert answer.value.ok, answer.value.text()
        self.page.locator(".table[aria-busy=false]").wait_for()
        return answer.value.request.post_data_json["action"]

    def sees(self, control):
        """All of it is on the screen, with nothing over its middle."""
        expect(control).to_be_in_viewport(ratio=0.99)
        self.pause()
        assert control.evaluate("""element => {
            const {x, y, width, height} = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }""")

    def tab_to(self, control):
        for _ in range(60):
            if control.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")

    def enter_on(self, control):
        self.tab_to(control)
        self.pause()
        self.page.keyboard.press("Shift")  # Two presses of Enter with no key between count once.
        self.page.keyboard.press("Enter")

    def lose_replies(self, pattern):
        """The service gets each request, and the page no reply. Returns the requests so far."""
        sent = []

        def lose(route):
            route.fetch()
            sent.append(route.request)
            route.abort()

        self.page.route(pattern, lose)
        return sent

    def fits_the_screen(self):
        width = self.page.evaluate("document.documentElement.scrollWidth")
        return width <= self.page.viewport_size["width"]
