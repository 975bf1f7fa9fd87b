"""Someone at the web table, who does only what a person could."""

import json

from playwright.sync_api import expect

PATIENCE_MS = 30_000
# Resolves to loopback, but is to the browser what a LAN address is: not a secure context.
LAN_HOST = "table.test"
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


class Visitor:
    def __init__(self, browser, url, phone=False):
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

    def sit(self, created, seat=0):
        """Opens a game that was made through the API, with a seat's token in storage."""
        game = created["game"]
        saved = {name: game[name] for name in ("id", "ruleset", "created_at")}
        saved["seats"] = [{"seat": seat, "token": created["tokens"]["seats"][seat]}]
        self._go_nowhere().evaluate(
            "([key, value]) => localStorage.setItem(key, value)",
            [f"signalbox:game:{game['id']}", json.dumps(saved)],
        )
        self.open(f"#/game/{game['id']}")
        expect(self.table).to_be_visible()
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

    def move(self, gesture):
        """Makes a move and waits until the page shows it. Returns the action that was sent."""
        with self.page.expect_response(lambda reply: reply.url.endswith("/actions")) as answer:
            gesture()
        assert answer.value.ok, answer.value.text()
        self.page.locator(".table[aria-busy=false]").wait_for()
        return answer.value.request.post_data_json["action"]

    def tab_to(self, control):
        for _ in range(60):
            if control.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")

    def enter_on(self, control):
        self.tab_to(control)
        self.page.keyboard.press("Enter")

    def fits_the_screen(self):
        width = self.page.evaluate("document.documentElement.scrollWidth")
        return width <= self.page.viewport_size["width"]
