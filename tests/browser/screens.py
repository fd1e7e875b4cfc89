"""A person's browser, and what they do with it."""

import json
import shutil
import socket
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
PHONE, LAPTOP = (390, 664), (1280, 720)
PATIENCE_MS = 60_000
# The server answers to this name, and a browser treats it as it does any on a home network.
HOME_NAME = f"{socket.gethostname().lower().partition('.')[0]}.local"

expect.set_options(PATIENCE_MS)


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
        args=[f"--host-resolver-rules=MAP {HOME_NAME} 127.0.0.1", "--disable-gpu"],
    )


class Screen:
    """One device, with cookies of its own. Bots move at once unless a `pace` is given."""

    def __init__(self, browser, size=PHONE, pace="instant", **options):
        viewport = {"width": size[0], "height": size[1]}
        options = {"reduced_motion": "reduce", "locale": "en-GB"} | options
        self.context = browser.new_context(viewport=viewport, **options)
        self.context.set_default_timeout(PATIENCE_MS)
        if pace:
            setting = f"localStorage['skipbo.pace'] ??= {json.dumps(json.dumps(pace))}"
            self.context.add_init_script(f"if (location.host) {setting}")
        self.errors, self.excused, self.moves_made = [], [], 0
        self.open_tab()

    def open_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))

    def excuse(self, *words):
        """Allow console errors with any of these words, as for a request that is to be refused."""
        self.excused += words
        return self

    def close(self):
        self.context.close()
        assert not [text for text in self.errors if not any(w in text for w in self.excused)]

    def visit(self, url):
        self.page.goto(url)
        return self

    def sit(self, player, url=None):
        """Open the table as this `Player`, whose token must be a device key."""
        url = url or player.url
        self.context.add_cookies([{"name": "skipbo", "value": player.token, "url": url}])
        self.visit(f"{url}/t/{player.id}")
        expect(self.page.locator("#board")).to_be_visible()
        return self

    @property
    def table_id(self):
        self.page.wait_for_url("**/t/*")
        return urlsplit(self.page.url).path.removeprefix("/t/")

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate("new Promise(go => requestAnimationFrame(() => setTimeout(go)))")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def text(self, words):
        return self.page.get_by_text(words).filter(visible=True).first

    def pile(self, place):
        """A place as in a move: `h7`, `hW`, `s`, `d1`, `b1`, `ps`..."""
        return self.page.locator(f"[data-place={place}]").first

    def hand(self):
        places = "piles => piles.map(pile => pile.dataset.place ?? '')"
        return self.page.locator(".hand .pile").evaluate_all(places)

    def await_turn(self):
        expect(self.page.locator(".source").first).to_be_visible()
        return self

    def move(self, *moves):
        """Tap each card and then its pile. A discard is still held afterwards."""
        for move in moves:
            source, target = move.split("-")
            self.page.locator(f"[data-place={source}].source").first.click()
            self.pile(target).click()

    def end_turn(self, move):
        self.move(move)
        self.page.keyboard.press("n")

    def says(self, words):
        expect(self.page.locator("#detail")).to_contain_text(words)

    def headline(self, words):
        expect(self.page.locator("#headline")).to_have_text(words)

    def shows(self, place, label):
        expect(self.pile(place)).to_have_attribute("aria-label", label)

    def cards(self):
        """Everything on the table, as a screen reader hears it."""
        labels = "piles => piles.map(pile => pile.ariaLabel).sort()"
        return self.page.locator(".pile:has(.card)").evaluate_all(labels)

    def await_situation(self):
        """`turn` or `score`, once there is something to do."""
        return self.page.wait_for_function(_SITUATION, polling=20).json_value()

    def make_a_move(self):
        """Click on what is lit: the stock card if it fits, else any that does, else a discard."""
        page, self.moves_made = self.page, self.moves_made + 1
        assert self.moves_made < 400, "the game does not end"
        source, target = page.evaluate(_CHOICE)
        if not source:
            return self.button("Pass").click()
        page.mouse.click(*source)
        page.mouse.click(*(target or page.evaluate(f"({_MIDDLE})('.building.target')")))
        if target:
            page.keyboard.press("n")
        return None

    def check_access(self):
        """axe-core must find nothing on the page as it stands."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8"))
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        assert not [(one["id"], [node["html"] for node in one["nodes"]]) for one in found]


_SITUATION = """() => document.querySelector('#score[open]') ? 'score'
    : document.querySelector('.source, #onward.primary:not([aria-disabled=true])')
      && document.querySelector('.yours:not(.sending)') ? 'turn' : null"""
_MIDDLE = """selector => {
    const box = document.querySelector(selector)?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.width * 0.7];
}"""
_CHOICE = f"""() => {{
    const middle = {_MIDDLE};
    const play = middle('.stock.playable') ?? middle('.playable');
    const pile = 1 + document.querySelectorAll('#speech p').length % 4;
    const spare = '.in-hand.source:not(:has(~ .source))';
    return play ? [play, null] : [middle(spare), middle(`[data-place=d${{pile}}]`)];
}}"""
