"""Retake docs/images/assistant.png: `python scripts/screenshot.py`. It needs Chromium."""

import io
import shutil

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, sync_playwright

from codenames.deal import deal
from codenames.tables.links import pack_table
from codenames.tables.table import Table
from local_servers import ROOT, running_app

# A phone's size, the pixels to each of its points, and the space around each phone.
WIDTH, HEIGHT, SCALE, GAP = 390, 760, 2, 32
PATIENCE = 120_000


def main() -> None:
    fresh = Table.start(deal(seed=1, first="blue"))
    later = fresh
    for role in ("blue", "blue", "neutral", "red"):
        later = later.cover(later.board.remaining(role)[0])
    with running_app() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        shots = [
            _shoot(browser, f"{url}/?table={pack_table(table)}", dark, tab)
            for table, dark, tab in ((fresh, False, ""), (later, True, ""), (fresh, False, "Map"))
        ]
    width, height = shots[0].size
    sheet = Image.new("RGBA", (len(shots) * (width + GAP) - GAP, height))
    corners = Image.new("L", (width, height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, width - 1, height - 1), GAP, 255)
    for place, shot in enumerate(shots):
        ImageDraw.Draw(shot).rounded_rectangle((0, 0, width - 1, height - 1), GAP, None, "#999", 2)
        sheet.paste(shot, (place * (width + GAP), 0), corners)
    sheet.save(ROOT / "docs" / "images" / "assistant.png", optimize=True)


def _shoot(browser: Browser, link: str, dark: bool, tab: str) -> Image.Image:
    with browser.new_page(
        viewport={"width": WIDTH, "height": HEIGHT},
        device_scale_factor=SCALE,
        color_scheme="dark" if dark else "light",
    ) as page:
        page.set_default_timeout(PATIENCE)
        page.goto(link)
        page.get_by_text("Cards to connect").wait_for()
        page.locator(".cn-card.lit").first.wait_for()
        if tab:
            page.get_by_role("tab", name=tab).click()
            page.get_by_text("the rings mark").evaluate("end => end.scrollIntoView(false)")
            page.mouse.move(0, 0)
        page.locator("[data-test-script-state=notRunning]").wait_for()
        return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


if __name__ == "__main__":
    main()
