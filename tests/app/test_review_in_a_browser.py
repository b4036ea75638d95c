"""The tests run in order, on one app and one search."""

import json
import re
import shutil
from zipfile import ZipFile

import pandas as pd
import pytest
from playwright.sync_api import expect

import snc_search
from tests.report.browsing import missed_by_tab, saved, vertex, violations
from tests.support import planted_rows, read_rows

pytestmark = pytest.mark.slow
expect.set_options(timeout=180_000)
NAME = "<i>Mine</i> & more"


@pytest.fixture
def tab(browser, app):
    """Opens the app's first screen. No tab may have an error, or ask anything of another address."""
    context, trouble = browser.new_context(viewport={"width": 1280, "height": 800}), []
    context.on("weberror", lambda found: trouble.append(found.error))
    context.on(
        "request", lambda found: re.match("http://127.0.0.1|blob:|data:", found.url) or trouble.append(found.url)
    )

    def opened():
        page = context.new_page()
        page.set_default_timeout(180_000)
        page.goto(app.address)
        return page

    yield opened
    context.close()
    assert trouble == []


def choose(page, name, content):
    with page.expect_file_chooser() as waiting:
        page.get_by_role("button", name="Choose files").click()
    waiting.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})


def finished(page):
    expect(page.get_by_role("link", name="Download all files")).to_be_visible()


def edited(page, words):
    expect(page.locator("#edits")).to_contain_text(words)


def open_answers(page):
    page.get_by_role("link", name=re.compile("answers")).click()
    finished(page)
    return page


def test_from_a_file_to_a_tidied_figure(tab):
    page, texts = tab(), [row["text"] for row in planted_rows()]
    assert violations(page) == []
    table = pd.DataFrame({"text": [f"Reply {number} came in by post." for number in range(150)], "said": texts})
    choose(page, "<b>answers.csv", table.to_csv(index=False).encode())
    expect(page.locator("#samples")).to_contain_text("came in by post")
    page.get_by_label("Text", exact=False).first.select_option("said")
    expect(page.locator("#samples")).to_contain_text("Climate adaptation depends")
    assert violations(page) == []
    page.get_by_label("Number of phrases").fill("24")
    page.get_by_role("button", name="Make the map").click()
    finished(page)

    vertex(page, "asphalt").click()
    page.get_by_label("Merge it into").select_option("cool roofs")
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(vertex(page, "asphalt")).to_have_count(0)
    vertex(page, "pumps").click()
    page.get_by_role("button", name="Drop from the map").click()
    expect(vertex(page, "pumps")).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(vertex(page, "pumps")).to_have_count(1)
    page.locator("#panel .entry").first.click()
    page.get_by_label("Call it").fill(NAME)
    page.keyboard.press("Enter")
    edited(page, "named 1 theme")
    box = vertex(page, "wetlands").locator("circle").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 40, y + 20, steps=4)
    page.mouse.up()
    edited(page, "moved 1 label")

    finished(page)
    figure = saved(page, page.get_by_role("link", name="map.svg")).read_text("utf-8")
    assert "&lt;i&gt;Mine&lt;/i&gt; &amp; more" in figure
    assert ("asphalt" in figure, "pumps" in figure) == (False, True)
    assert violations(page) == []
    assert missed_by_tab(page) == []


def test_the_edits_outlive_a_kill(app, tab):
    app.kill()
    app.start()
    page = open_answers(tab())
    edited(page, "merged or renamed 1 phrase, named 1 theme and moved 1 label")
    expect(page.locator("#panel")).to_contain_text(NAME)
    assert [path.name for path in app.folder.iterdir()] == ["mlruns"]


def test_the_same_edits_in_python_give_the_same_files(app, tab, tmp_path):
    store = shutil.copytree(app.folder / "mlruns", tmp_path / "store")
    (revisions,) = store.glob("searches/*/revisions.json")
    last = json.loads(revisions.read_text())[-1]
    revisions.unlink()
    names, move = {last["names"][0]["keys"][0]: NAME}, {"wetlands": last["moved"][0][1:]}
    labels = snc_search.resume(store=store, out=tmp_path, progress=False).review.drawing.vertices
    names = {next(each.label for each in labels if each.key in names): NAME}
    out = snc_search.tidy(store=store, thesaurus={"asphalt": "cool roofs"}, progress=False).out
    snc_search.tidy(store=store, names=names, progress=False)
    snc_search.tidy(store=store, move=move, progress=False)

    page = open_answers(tab())
    with ZipFile(saved(page, page.get_by_role("link", name="Download all files"))) as archive:
        assert "report.html" in archive.namelist()
        assert [name for name in archive.namelist() if archive.read(name) != (out / name).read_bytes()] == []


def test_two_tabs_keep_each_others_edits(tab):
    one, other = open_answers(tab()), open_answers(tab())
    for page, phrase in (one, "scooters"), (other, "commuters"):
        vertex(page, phrase).click()
    for page in one, other:
        page.get_by_role("button", name="Drop from the map").click()
    for page in one, other:
        edited(page, "dropped 2 phrases")


def test_a_bad_edit_says_why_and_the_map_stays(tab):
    page = open_answers(tab())
    page.set_viewport_size({"width": 390, "height": 800})
    before = page.locator(".vertex").all_text_contents()
    assert before
    page.get_by_label("Add a phrase").fill("zebra")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("no document mentions 'zebra'. Write it as the texts do")
    assert page.locator(".vertex").all_text_contents() == before
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_bad_file_says_what_to_do(tab):
    page = tab()
    choose(page, "numbers.csv", b"a,b\n1,2\n3,4\n")
    expect(page.locator(".refused")).to_contain_text("numbers.csv")
    assert "“Text”" in page.locator(".refused").inner_text()
    assert "mlruns" not in page.locator(".refused").inner_text()
    expect(page.get_by_role("button", name="Make the map")).to_be_disabled()


def test_a_cancelled_search_carries_on_from_another_tab(tab):
    page = tab()
    choose(page, "cities.jsonl", "\n".join(map(json.dumps, read_rows())).encode())
    expect(page.locator("#understood")).to_contain_text("Kept 150")
    page.get_by_role("button", name="Make the map").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#state")).to_contain_text("Stopped")
    page.close()

    page = tab()
    expect(page.get_by_role("row", name=re.compile("cities"))).to_contain_text("interrupted")
    page.get_by_role("link", name=re.compile("cities")).click()
    page.get_by_role("button", name="Carry on").click()
    finished(page)
    assert page.locator(".vertex").count() == 50


def test_the_comparison_and_mlflow_open(tab):
    page = tab()
    page.get_by_role("link", name="try the example").click()
    page.get_by_role("button", name="Make the map").click()
    finished(page)
    page.get_by_role("link", name="Start, and earlier searches").click()
    for button, text in ("Compare", "For data with gold"), ("Show in MLflow", "#1 learned"):
        with page.context.expect_page(timeout=180_000) as opened:
            page.get_by_role("button", name=button).click()
        expect(opened.value.get_by_text(text).first).to_be_visible()
