"""Drives headless Chromium with real mouse and keyboard events, through its DevTools pipe."""

import base64
import fcntl
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

FLAGS = ["--headless", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND",
         "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--window-size=1200,900"]
FLAGS += ["--no-sandbox"] * (os.geteuid() == 0)
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39,
             "ArrowDown": 40}


class Browser:
    def __enter__(self):
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        (commands, self.commands), (self.replies, replies) = os.pipe(), os.pipe()

        def place_pipes():
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD, 10) for end in (commands, replies)]
            for number, end in enumerate(ends, 3):
                os.dup2(end, number)

        self.process = subprocess.Popen(
            ["chromium", *FLAGS, f"--user-data-dir={self.folder.name}", "--remote-debugging-pipe"],
            env={**os.environ, "HOME": self.folder.name}, preexec_fn=place_pipes, close_fds=False,
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        os.close(commands), os.close(replies)
        self.unread, self.count, self.session, self.errors = b"", 0, {}, []
        target = self.send("Target.createTarget", url="about:blank")
        self.session = self.send("Target.attachToTarget", **target, flatten=True)
        self.send("Runtime.enable")
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(1200, 900)
        return self

    def __exit__(self, failure, *_):
        os.close(self.commands)
        self.process.wait(60)
        self.folder.cleanup()
        assert failure or not self.errors, self.errors

    def send(self, method, **params):
        self.count += 1
        message = {"id": self.count, "method": method, "params": params, **self.session}
        with open(self.commands, "wb", closefd=False) as pipe:
            pipe.write(json.dumps(message).encode() + b"\0")
        while True:
            while b"\0" not in self.unread:
                more = os.read(self.replies, 1 << 20)
                assert more, "Chromium has ended"
                self.unread += more
            line, self.unread = self.unread.split(b"\0", 1)
            reply = json.loads(line)
            if reply.get("method") == "Runtime.exceptionThrown":
                self.errors.append(reply["params"]["exceptionDetails"])
            if reply.get("id") == self.count:
                return reply.get("result", reply)

    def run(self, script):
        reply = self.send("Runtime.evaluate", expression=script, returnByValue=True,
                          awaitPromise=True)
        assert "exceptionDetails" not in reply, (script, reply, self.errors)
        return reply.get("result", {}).get("value")

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not self.run(condition):
            assert time.monotonic() < deadline, (condition, self.errors)
            time.sleep(0.02)

    def load(self, method, **params):
        self.run("window.isOld = true")
        self.send(method, **params)
        self.wait_until("!window.isOld && document.readyState === 'complete'")

    def open(self, address):
        url = address if "://" in address else Path(address).resolve().as_uri()
        self.load("Page.navigate", url=url)

    def resize(self, width, height):
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)

    def use_scheme(self, scheme):
        self.send("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": scheme}])

    def text(self, selector):
        return self.run(f"document.querySelector({json.dumps(selector)}).innerText")

    def rows(self, section):
        return self.run(f"[...document.querySelectorAll('#{section} tbody tr')]"
                        ".map((row) => [...row.cells].map((cell) => cell.textContent))")

    def place(self, selector, across=0.5, down=None):
        """A point of an element: a part of its width, and pixels from its top."""
        left, top, width, height = self.run(f"""(() => {{
          const found = document.querySelector({json.dumps(selector)});
          found.scrollIntoView({{block: "nearest"}});
          const box = found.getBoundingClientRect();
          return [box.left, box.top, box.width, box.height];
        }})()""")
        return {"x": left + across * width, "y": top + (height / 2 if down is None else down)}

    def point(self, *where):
        self.send("Input.dispatchMouseEvent", type="mouseMoved", **self.place(*where))

    def drag(self, start, end):
        for kind, place in ("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end):
            self.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)

    def click(self, *where):
        self.drag(*[self.place(*where)] * 2)

    def press(self, *keys):
        for key in keys:
            for kind in "keyDown", "keyUp":
                self.send("Input.dispatchKeyEvent", type=kind, key=key,
                          windowsVirtualKeyCode=KEY_CODES[key], text="\r" * (key == "Enter"))

    def type(self, selector, text):
        self.run(f"document.querySelector({json.dumps(selector)}).select()")
        self.run(f"document.querySelector({json.dumps(selector)}).focus()")
        self.send("Input.insertText", text=text)

    def photograph(self, file, **params):
        picture = self.send("Page.captureScreenshot", **params)["data"]
        Path(file).write_bytes(base64.b64decode(picture))
