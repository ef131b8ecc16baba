"""Remakes the picture of the studio, with the children's book open."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

PICTURE = Path(__file__).parents[1] / "images" / "studio.png"
COMMAND = [sys.executable, "-m", "mazepipe", "studio", "--no-browser", "--port", "0"]

with (
    tempfile.TemporaryDirectory() as folder,
    subprocess.Popen([*COMMAND, folder], stdout=subprocess.PIPE, text=True) as studio,
    sync_playwright() as playwright,
):
    try:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.set_default_timeout(120_000)
        page.goto(studio.stdout.readline().strip())
        page.get_by_role("button", name="A children's book").click()
        page.get_by_text("Print checks: all").wait_for()
        for _ in range(4):
            page.get_by_role("button", name="Next").click()
        page.get_by_role("tab", name="Look").click()
        page.wait_for_function(
            "() => [...document.querySelectorAll('.tile img')].slice(0, 17).every(it => it.complete)"
        )
        page.screenshot(path=PICTURE)
    finally:
        studio.terminate()
