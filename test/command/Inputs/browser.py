"""browser.py PAGE [SCRIPT]: prints the text of a local page in headless Chromium.

SCRIPT runs after the page's own scripts, and only what it passes to say() is printed.
"""

import html
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from chromium import FLAGS

WAIT = ["--run-all-compositor-stages-before-draw", "--virtual-time-budget=30000"]
SAY = """const said = document.body.appendChild(document.createElement("pre"));
const say = (...words) => said.append(words.join(" ") + "\\n");
window.onerror = (message) => say("error:", message);"""

page = sys.argv[1]
with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    if len(sys.argv) > 2:
        script = f"<script>{SAY}</script><script>{Path(sys.argv[2]).read_text()}</script>"
        Path(folder, "page.html").write_text(Path(page).read_text() + script)
        page = f"{folder}/page.html"
    dom = subprocess.check_output(
        ["chromium", *FLAGS, *WAIT, f"--user-data-dir={folder}/user", "--dump-dom",
         f"file://{page}"],
        text=True, timeout=120, env={**os.environ, "HOME": folder})
shown = re.sub(r"<(script|style)\b.*?</\1>", "", dom, flags=re.S).rpartition("<pre>")[2]
print(html.unescape(re.sub(r"<[^>]*>", " ", shown)))
