"""The Firefox on PATH, driven over WebDriver BiDi. Playwright needs a build of its own for this."""

import itertools
import json
import re
import shutil
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.browser.chromium import LAPTOP
from tests.live import PATIENCE, eventually

FIREFOX = shutil.which("firefox") or shutil.which("firefox-esr")


class Tab:
    def __init__(self, socket):
        self.errors = []
        self._socket = socket
        self._ids = itertools.count()
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.context = self.call("browsingContext.create", type="tab")["context"]
        self.call("browsingContext.setViewport", context=self.context, viewport=LAPTOP)

    def call(self, method, **params):
        """Send a command, and until its answer comes keep the console's errors."""
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        for address in ("about:blank", url):  # A change of the hash alone would load nothing.
            self.call(
                "browsingContext.navigate", context=self.context, url=address, wait="complete"
            )

    def evaluate(self, expression):
        target = {"context": self.context}
        answer = self.call(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return answer["result"]

    def wait_for(self, condition):
        eventually(lambda: self.evaluate(f"Boolean({condition})")["value"])

    def find(self, selector, text=""):
        """Wait for an element that takes up room and holds that text."""
        expression = f"""[...document.querySelectorAll({json.dumps(selector)})].find(element =>
            element.getBoundingClientRect().width && !element.disabled
            && element.textContent.includes({json.dumps(text)}))"""
        return eventually(lambda: self.evaluate(expression).get("sharedId"))

    def click(self, selector, text=""):
        element = {"sharedId": self.find(selector, text)}
        self.call(
            "script.callFunction",
            functionDeclaration="element => element.scrollIntoView({block: 'center'})",
            arguments=[element],
            target={"context": self.context},
            awaitPromise=False,
        )
        centre = {"x": 0, "y": 0, "origin": {"type": "element", "element": element}}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {
            "type": "pointer",
            "id": "mouse",
            "actions": [{"type": "pointerMove"} | centre, *press],
        }
        self.call("input.performActions", context=self.context, actions=[mouse])

    def upload(self, path):
        self.wait_for("document.querySelector('main input[type=file]')")
        element = self.evaluate("document.querySelector('main input[type=file]')")
        self.call("input.setFiles", context=self.context, element=element, files=[str(path)])


@contextmanager
def running_firefox(folder):
    log = folder / "firefox.log"
    command = [FIREFOX, "--headless", "--profile", folder, "--remote-debugging-port", "0"]
    with log.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file) as process:

        def address():
            assert process.poll() is None, log.read_text()
            return re.search(r"BiDi listening on (ws://\S+)\n", log.read_text())

        try:
            with connect(f"{eventually(address)[1]}/session", proxy=None, max_size=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
