"""The page, in a real browser. Every test also fails on a console message or a request."""

import io
import re
import shutil
import xml.etree.ElementTree as ET

import networkx as nx
import pypdfium2
import pytest
from PIL import Image
from play_support import GRIDS, Octagons, keys_along, tile_map
from playwright.sync_api import expect, sync_playwright
from support import CONFIGS, document, graph_of, one_maze, render

import mazepipe

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the browser tests need chromium on PATH")

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
ARROWS = {"↑": "ArrowUp", "→": "ArrowRight", "↓": "ArrowDown", "←": "ArrowLeft"}


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", *OFFLINE])


@pytest.fixture
def visit(browser, tmp_path):
    faults, pages = [], []

    def open_page(content, **device):
        file = tmp_path / "maze.html"
        file.write_bytes(content if isinstance(content, bytes) else render(content, "html"))
        pages.append(page := browser.new_page(**device))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        page.on("request", lambda request: request.url.startswith(file.as_uri()) or faults.append(request.url))
        page.goto(file.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


def position(page):
    return int(page.get_attribute("#player", "data-cell"))


def middle(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def places(page, maze):
    """Where cells lie on the screen, from the grid's own geometry and the SVG renderer's size."""
    (x, y), (start_x, start_y) = middle(page, "#picture .start"), maze.grid.center(maze.start)
    cells_across = float(ET.fromstring(render(maze, "svg", cell_size=20)).get("width")) / 20
    scale = page.locator("#sheet").bounding_box()["width"] / cells_across
    centers = {cell: maze.grid.center(cell) for cell in maze.grid.cells}
    return {cell: (x + (at[0] - start_x) * scale, y + (at[1] - start_y) * scale) for cell, at in centers.items()}


def expect_perfect_finish(page, maze):
    steps = nx.shortest_path_length(graph_of(document(maze)), maze.start, maze.goals[0])
    result = rf"^Solved in 0:\d\d with {steps} moves; the shortest route is {steps}\.$"
    expect(page.locator("#status")).to_have_text(re.compile(result))


def drag_finger(page, points):
    touch = page.context.new_cdp_session(page)
    for number, (x, y) in enumerate(points):
        kind = "touchMove" if number else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize(
    ("name", "keys"), [("square", list(ARROWS.values())), ("woven", "wdsa"), ("masked", "kljh")], ids=str
)
def test_a_square_maze_is_played_to_the_finish_by_keys(visit, name, keys):
    page = visit(maze := one_maze(GRIDS[name]))
    for step, cell in enumerate(maze.solution[:-1]):
        if step < 3:
            for side in (side for side in range(4) if not maze.open_sides[cell] >> side & 1):
                page.keyboard.press(keys[side])
            assert position(page) == cell
        page.keyboard.press(keys[maze.grid.table.side_toward(cell, maze.solution[step + 1])])
    expect_perfect_finish(page, maze)
    for key in keys:
        page.keyboard.press(key)
    assert position(page) == maze.goals[0]


def shown_keys(page, where):
    """The key written in each cell beside the player."""
    labels = page.evaluate(
        """[...document.querySelectorAll("#labels text")].filter((text) => text.textContent).map((text) => {
             const box = text.getBoundingClientRect();
             return [text.textContent, box.x + box.width / 2, box.y + box.height / 2];
           })"""
    )
    return {
        min(where, key=lambda cell: abs(where[cell][0] - x) + abs(where[cell][1] - y)): ARROWS.get(label, label)
        for label, x, y in labels
    }


@pytest.mark.parametrize("name", ["polar", "hex", "triangle", "octagons"])
def test_other_shapes_are_played_to_the_finish_by_the_keys_that_they_show(visit, name):
    page = visit(maze := one_maze(GRIDS[name]))
    where = places(page, maze)
    for cell in maze.solution[1:]:
        page.keyboard.press(shown_keys(page, where)[cell])
    expect_perfect_finish(page, maze)


@pytest.mark.parametrize(
    ("grid", "start", "goal"), [(Octagons(), 12, 0), (GRIDS["polar"], 0, 40), (GRIDS["polar"], 2, 40)]
)
def test_every_passage_of_a_cell_has_a_key_of_its_own(visit, grid, start, goal):
    page = visit(maze := one_maze(grid, {"generate": "room"}, {"entrances": {"start": start, "goal": goal}}))
    keys = shown_keys(page, places(page, maze))
    assert sorted(keys) == sorted(maze.grid.neighbors(start))
    for cell, key in keys.items():
        page.keyboard.press(key)
        assert position(page) == cell
        page.keyboard.press("r")


@pytest.mark.parametrize("name", GRIDS)
def test_the_mouse_drags_the_dot_to_the_finish(visit, name):
    page = visit(maze := one_maze(GRIDS[name]))
    where = places(page, maze)
    page.mouse.move(*where[maze.start])
    page.mouse.down()
    for cell in maze.solution:
        page.mouse.move(*where[cell])
    page.mouse.up()
    expect_perfect_finish(page, maze)


def test_a_click_neither_crosses_a_wall_nor_finds_the_way_around_it(visit):
    page = visit(maze := tile_map("S...", "###.", "G..."))
    where = places(page, maze)
    page.mouse.click(*where[8])
    assert position(page) == 0
    for cell in (3, 11, 8):
        page.mouse.click(*where[cell])
    expect_perfect_finish(page, maze)


def test_a_phone_shows_everything_and_plays_by_taps_and_drags(visit):
    page = visit(maze := one_maze(GRIDS["polar"]), **PHONE)
    for part in page.locator("#sheet, #status, #clock, button:visible").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("innerWidth") == 360
    where = places(page, maze)
    for cell in maze.solution[1:4]:
        page.touchscreen.tap(*where[cell])
    assert position(page) == maze.solution[3]
    drag_finger(page, [where[cell] for cell in maze.solution[3:]])
    expect_perfect_finish(page, maze)


def test_a_large_maze_opens_zoomed_and_keeps_the_player_in_sight(visit):
    maze = one_maze({"width": 60, "height": 60}, {"generate": "room"}, "entrances", "solve")
    page = visit(maze, **PHONE)
    expect(page.locator("#picture .goal")).not_to_be_in_viewport()
    drag_finger(page, [(300 - 20 * step, 300) for step in range(10)])
    assert position(page) == 0
    assert page.evaluate("document.getElementById('window').scrollLeft") > 0
    page.keyboard.type("".join(keys_along(maze.solution, 60)[:80]))
    expect(page.locator("#dot")).to_be_in_viewport()
    page.tap("#zoom")
    expect(page.locator("#sheet")).to_be_in_viewport(ratio=0.99)


def test_a_finger_on_the_dot_drags_it_in_a_zoomed_maze(visit):
    page = visit(one_maze({"width": 60, "height": 60}, {"generate": "room"}, "entrances"), **PHONE)
    x, y = middle(page, "#dot")
    drag_finger(page, [(x, y + 28 * step) for step in range(6)])
    assert position(page) == 5 * 60


def test_the_hint_the_solution_the_clock_and_restart(visit):
    page = visit(tile_map("G.........S.......G"))
    page.clock.install()
    page.reload()

    def cells_long(line):
        return page.evaluate(f"document.getElementById('{line}').getTotalLength()") / 20

    page.clock.fast_forward(5000)
    expect(page.locator("#clock")).to_have_text("0:00")
    page.keyboard.type("aaa")
    page.click("#hint")
    page.click("#solution")
    assert [cells_long(line) for line in ("trail", "hint-line", "solution-line")] == [3, 6, 8]
    assert middle(page, "#hint-line") < middle(page, "#dot") < middle(page, "#solution-line")
    page.clock.fast_forward(120_000)
    expect(page.locator("#clock")).to_have_text(re.compile(r"2:\d\d"))
    page.keyboard.press("n")  # there is no next maze
    expect(page.locator("#moves")).to_have_text("3 moves")
    page.click("#restart")
    assert [cells_long(line) for line in ("trail", "hint-line", "solution-line")] == [0, 0, 0]
    expect(page.locator("#score")).to_have_text("0:000 moves")


def test_it_prints_the_whole_clean_maze_on_one_page(visit):
    page = visit(render(one_maze({"width": 90, "height": 90}), "html", title="Big one"))
    page.keyboard.type("dsds")
    page.evaluate("window.print = () => (document.body.dataset.printed = 'yes'); 0")
    page.click("#print")
    assert page.get_attribute("body", "data-printed") == "yes"
    with pypdfium2.PdfDocument(page.pdf()) as printed:
        (sheet,) = printed
        assert sheet.get_textpage().get_text_range().strip() == "Big one"
        colors = {color for _, color in sheet.render(scale=4).to_pil().convert("RGB").getcolors(1 << 24)}
    assert {(0x1F, 0xA3, 0x4A), (0x2A, 0x7D, 0xE1)} <= colors
    assert (0xE0, 0x20, 0x1C) not in colors


def test_the_options_show_the_solution_and_color_the_page(visit):
    page = visit(render(one_maze(GRIDS["square"]), "html", solution=True, background="navy", solution_color="lime"))
    shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    assert shot.getpixel((0, 0)) == (0, 0, 128)
    assert shot.getpixel(tuple(map(int, middle(page, "#dot")))) == (0, 255, 0)
    assert page.get_attribute("#solution-line", "d")


def test_a_maze_with_no_route_says_so(visit):
    page = visit(tile_map("S.#G"))
    page.keyboard.type("dd?!")
    assert position(page) == 1
    expect(page.locator("#status")).to_contain_text("no route")


def test_the_collector_turns_through_a_runs_mazes_and_a_reload_keeps_the_place(visit, tmp_path):
    pipeline = mazepipe.Pipeline(CONFIGS / "play.yaml")
    pipeline.run(tmp_path)
    page = visit((tmp_path / "mazes.html").read_bytes())
    for number, maze in enumerate(pipeline.mazes(), 1):
        expect(page.locator("#name")).to_have_text(f"{number} of 6 · {maze.provenance.set}")
        assert position(page) == maze.start
        page.keyboard.type("dsn") if number % 2 else page.locator("#next").click(force=True)
    expect(page.locator("#next")).to_be_disabled()
    page.click("#previous")
    page.reload()
    expect(page.locator("#name")).to_contain_text("5 of 6")


def test_titles_and_set_names_stay_text(visit, tmp_path):
    title, name = "</title></script><b>Żółw</b> &amp; $script $mazes", "<!--<script><img src=x> &lt;"
    config = {"pipeline": ["generate", "entrances"], "sets": [{"name": name, "count": 2}]}
    mazepipe.Pipeline(config | {"collect": [{"html": {"title": title}}]}).run(tmp_path)
    page = visit((tmp_path / "mazes.html").read_bytes())
    assert page.title() == page.text_content("h1") == title
    assert page.text_content("#name") == f"1 of 2 · {name}"
