"""The explorer on a small drawing with no papers, as another page would use it."""

import json
from dataclasses import replace

import pytest

from snc_search.report.html.pages import render
from snc_search.report.html.views import View, explorer_data
from snc_search.report.map.drawing import Community, Drawing, Edge, Vertex
from tests.report.browsing import opened, vertex

PLACES = {
    "convolutional neural network": [150, 100],
    "deep learning": [1850, 1100],
    "robot": [150, 1100],
    "drone": [1850, 100],
    "café": [1000, 150],
}
DRAWING = Drawing(
    [
        Vertex(f"key {label}", label, [label], 1 + (number > 1), 7, None, 14, 20, {"wide": at, "tall": at})
        for number, (label, at) in enumerate(PLACES.items())
    ],
    [Edge(0, 1, 1, 2, ""), Edge(2, 3, 1, 2, "")],  # they cross
    [Community(1, "Learning", "#0072B2", list(PLACES)[:2], "a-model"), Community(2, "Machines", "#E69F00", ["robot"])],
    {"wide": [2000, 1200], "tall": [2000, 1200]},
)
START = """window.moves = [];
window.explorer = createExplorer(document.getElementById("explorer"), %s, {
  extendPanel: (selection, element) => element.append(`Editing ${selection?.keys ?? "nothing"}.`),
  onMove: (...move) => moves.push(move),
});"""


def data_of(drawing):
    return explorer_data(
        [View("Map", drawing, variants=[["UAVs"] * (each.label == "drone") for each in drawing.vertices])]
    )


@pytest.fixture
def page(browser, tmp_path):
    markup = f'<main class="snc">{render("explorer.html")}</main>'
    styles = render("style.css") + render("explorer.css")
    start = START % json.dumps(data_of(DRAWING))
    (tmp_path / "page.html").write_text(
        f'<!doctype html><meta charset="utf-8"><style>{styles}</style>{markup}<script>{start}</script>', "utf-8"
    )
    page, trouble = opened(browser, tmp_path / "page.html")
    yield page
    page.close()
    assert trouble == []


def centre(locator):
    return locator.evaluate(
        "each => (box => [box.x + box.width / 2, box.y + box.height / 2])(each.getBoundingClientRect())"
    )


def test_search_finds_other_forms_and_brings_them_into_view(page):
    forms = {"CNN": "convolutional neural network", "robots": "robot", "deep-learning": "deep learning"}
    for typed, label in (forms | {"uav": "drone", "CAFE": "café"}).items():
        page.locator("#search").fill(typed)
        assert page.locator(".vertex:not(.dim)").all_text_contents() == [label]
        left, top, width, height = map(float, page.locator("#map").get_attribute("viewBox").split())
        assert width < 1000
        assert left < PLACES[label][0] < left + width
        assert top < PLACES[label][1] < top + height
    page.locator("#search").press("Enter")
    assert page.locator("#panel h3").inner_text() == "café"
    page.locator("#search").fill("zebra")
    assert "Nothing on this map matches" in page.locator("#panel").inner_text()


def test_where_links_cross_the_lit_one_opens(page):
    for label, link in ("deep learning", "convolutional neural network — deep learning"), ("robot", "robot — drone"):
        vertex(page, label).locator("circle").click()
        page.mouse.click(*centre(page.locator(".edge").first))
        assert page.locator("#panel h3").inner_text() == link


def test_a_models_name_is_marked(page):
    assert page.locator("#panel .entry").first.inner_text() == "1. Learning (a model's name)\n2 phrases"


def test_new_data_keeps_the_zoom_and_the_selection(page):
    assert "Editing nothing." in page.locator("#panel").inner_text()
    vertex(page, "drone").locator("circle").click()
    page.locator("#zoom-in").click()
    box = page.locator("#map").get_attribute("viewBox")
    renamed = [replace(DRAWING.vertices[3], label="aircraft"), *DRAWING.vertices[:3]]
    page.evaluate("data => explorer.update(data)", data_of(replace(DRAWING, vertices=renamed)))
    assert (page.locator("#map").get_attribute("viewBox"), page.locator("#panel h3").inner_text()) == (box, "aircraft")
    assert "Editing key drone." in page.locator("#panel").inner_text()
    page.evaluate("data => explorer.update(data)", data_of(replace(DRAWING, vertices=DRAWING.vertices[:3], edges=[])))
    assert page.locator("#panel h3").inner_text() == "2 themes"


def test_a_phrase_is_moved_by_keys_and_by_dragging(page):
    vertex(page, "café").press("Shift+ArrowRight")
    assert page.evaluate("moves") == [["key café", 1010, 150]]
    page.mouse.move(*centre(vertex(page, "café").locator("circle")))
    page.mouse.down()
    page.mouse.move(*centre(page.locator(".edge").first), steps=4)
    page.mouse.up()
    assert page.evaluate("moves")[1:] == [["key café", pytest.approx(1000, abs=5), pytest.approx(600, abs=5)]]
    assert page.locator("#panel h3").inner_text() == "2 themes"  # a drag is no click
