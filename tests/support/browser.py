"""Drives headless Chromium through its DevTools protocol, over a pair of pipes."""

import base64
import json
import os
import select
import subprocess

from support.processes import TIMEOUT_SECONDS

FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--no-sandbox",  # Containers seldom allow one, and every page is our own.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--disable-gpu",
    "--hide-scrollbars",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
]
# Chromium reads commands from descriptor 3, and answers on 4.
WITH_PIPES = ["sh", "-c", 'exec "$@" 3<&0 4>&1 1>&2', "sh"]
NEXT_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Browser:
    """Has one tab. A context manager."""

    def __init__(self, profile):
        self._process = subprocess.Popen(
            [*WITH_PIPES, "chromium", *FLAGS, f"--user-data-dir={profile}", "about:blank"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self._unread, self._events, self._session = b"", [], {}
        tab = self._call("Target.createTarget", url="about:blank")
        self._session = self._call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self._call(f"{domain}.enable")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self._process:
            self._process.terminate()

    def open(self, page, fragment="", *, scheme="light", size=(1280, 800), scale=1):
        width, height = size
        self._call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=scale,
            mobile=False,
        )
        preference = {"name": "prefers-color-scheme", "value": scheme}
        self._call("Emulation.setEmulatedMedia", features=[preference])
        # Going straight to another fragment of the same page would not load it afresh.
        for url in ("about:blank", page.as_uri() + fragment):
            self._events.clear()
            self._call("Page.navigate", url=url)
            while not self._seen("Page.loadEventFired"):
                self._events.append(self._receive())
        self.settle()

    def evaluate(self, script):
        reply = self._call(
            "Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def settle(self):
        """Waits until the page has handled its events, and has been drawn."""
        self.evaluate(NEXT_FRAMES)

    def each(self, selector, expression="node.textContent"):
        """Evaluates the expression for each `node` that matches."""
        nodes = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.evaluate(f"{nodes}.map((node) => {expression})")

    def click(self, selector):
        """With the mouse, so what is hidden or covered does not respond."""
        self.each(selector, "node.scrollIntoView({block: 'center'})")
        self.settle()
        [box] = self.each(selector, "node.getClientRects()[0].toJSON()")
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind in ("mousePressed", "mouseReleased"):
            self._call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)
        self.settle()

    def type(self, text):
        for character in text:
            key = "Enter" if character == "\r" else character
            self._call("Input.dispatchKeyEvent", type="keyDown", key=key, text=character)
            self._call("Input.dispatchKeyEvent", type="keyUp", key=key)
            self.settle()

    def screenshot(self, **options):
        return base64.b64decode(self._call("Page.captureScreenshot", **options)["data"])

    def requests(self):
        """The address of everything that the page has asked for, itself included."""
        return [event["request"]["url"] for event in self._seen("Network.requestWillBeSent")]

    def problems(self):
        """The page's uncaught exceptions, and the browser's complaints about it."""
        return self._seen("Runtime.exceptionThrown") + self._seen("Log.entryAdded")

    def _seen(self, method):
        return [event["params"] for event in self._events if event.get("method") == method]

    def _call(self, method, **parameters):
        command = {"id": 1, "method": method, "params": parameters} | self._session
        self._process.stdin.write(json.dumps(command).encode() + b"\0")
        while "id" not in (message := self._receive()):
            self._events.append(message)
        assert "error" not in message, message
        return message["result"]

    def _receive(self):
        answers = self._process.stdout
        while b"\0" not in self._unread:
            assert select.select([answers], [], [], TIMEOUT_SECONDS)[0], "Chromium does not answer"
            more = os.read(answers.fileno(), 1 << 20)
            assert more, "Chromium has ended"
            self._unread += more
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)
