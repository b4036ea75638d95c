"""The report and the cluster page, used as a reader would."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import pandas as pd
import pytest
from PIL import Image

from snc_search.analysis.chance import Chance
from snc_search.report.html.pages import report_page
from snc_search.report.html.views import View
from tests.report.browsing import FORMULA, missed_by_tab, opened, saved, vertex, violations


@pytest.fixture
def page(review, browser):
    page, trouble = opened(browser, review.out / "report.html")
    yield page
    page.close()
    assert trouble == []


def theme_of_first_paper(review):
    number = review.documents.community[0]
    return number, review.documents[review.documents.community == number].sort_values(
        "fit", ascending=False, kind="stable"
    )


def test_it_leads_with_the_themes_and_has_every_result(page, review):
    rising = review.trends.query("kind == 'community' and direction == 'rising'").name.item()
    assert f"Rising: “{rising}”" in page.locator("#lead").inner_text()
    for entry, theme in zip(page.locator("#panel .entry").all_inner_texts(), review.themes.itertuples(), strict=True):
        assert f"{theme.documents} documents" in entry
    sections = page.locator("section").evaluate_all("all => all.map(each => each.id)")
    assert sections == ["themes", "time", "periods", "strategy", "groups", "method", "pipelines", "files"]
    charts = page.locator("figure img").evaluate_all("all => all.map(each => [each.naturalWidth, each.alt.length])")
    assert len(charts) == 6
    assert all(width > 100 and alternative > 30 for width, alternative in charts)
    linked = set(page.locator("#files a").evaluate_all("all => all.map(each => each.getAttribute('href'))"))
    assert linked == {each.name for each in review.out.iterdir()} - {"report.html", ".snc-search.json"}


def test_a_theme_lists_all_its_papers_best_fit_first(page, review):
    number, own = theme_of_first_paper(review)
    page.locator("#theme-table button[data-show]").nth(number - 1).click()
    assert [each.removeprefix("Retracted") for each in page.locator("#panel .title").all_inner_texts()] == list(
        own.title
    )
    first = page.locator("#panel article", has_text=FORMULA)
    assert "Author 0, A.; Writer, B. · 2005 · Invented Journal · 0 citations" in first.inner_text()
    assert first.locator("a").get_attribute("href") == "https://doi.org/10.5555/made-up%230"
    assert page.locator("#panel article:has(.retracted) a").inner_text() == "doi:10.5555/made-up#3"
    page.locator("#panel select").select_option("Most cited")
    assert f"{own.citations.max()} citations" in page.locator("#panel article").first.inner_text()


def test_quotations_do_not_repeat_titles(page):
    vertex(page, "cool roofs").locator("circle").click()
    titled = page.locator("#panel article:has(.title mark):has(.quote)")
    assert titled.count() > 0
    assert not [each for each in page.locator("#panel .quote").all_inner_texts() if "in town" in each]


def test_lists_and_views_are_saved(review, browser):
    page, trouble = opened(browser, review.out / "report.html")
    number, own = theme_of_first_paper(review)
    page.locator("#panel .entry").nth(number - 1).click()
    table = pd.read_csv(saved(page, page.get_by_text("Save CSV")))
    assert list(table.id) == list(own.id)
    assert table.set_index("id").title["p0"] == f"'{FORMULA}"
    records = saved(page, page.get_by_text("Save RIS")).read_text().split("ER  - \n")[:-1]
    assert len(records) == len(own)
    assert any(
        f"TY  - JOUR\nTI  - {FORMULA}\nAU  - Author 0, A.\nAU  - Writer, B.\nPY  - 2005" in each for each in records
    )

    page.locator("#colour").select_option("year")
    page.locator("#zoom-in").click()
    picture = ElementTree.parse(saved(page, page.locator("#save-svg"))).getroot()
    assert picture.find("{*}svg").get("viewBox") == page.locator("#map").get_attribute("viewBox")
    assert len(picture.findall(".//*[@opacity]")) == page.locator(".dim").count() > 0
    assert "Mean year" in "".join(picture.itertext())
    image = Image.open(saved(page, page.locator("#save-png")))
    assert image.width > 3 * int(picture.get("width"))
    assert image.convert("L").getextrema()[0] < 60  # the letters' ink
    assert trouble == []


def test_tab_reaches_everything_and_the_page_is_accessible(page):
    assert violations(page) == []
    page.locator("#colour").select_option("group")
    page.locator("#view").select_option(index=1)
    page.locator(".vertex circle").first.click()
    assert violations(page) == []
    assert missed_by_tab(page) == []


def test_keys_open_a_phrase_and_a_link_and_still_scroll(page):
    page.locator("#search").press("Tab")
    first = page.evaluate("document.activeElement.ariaLabel")
    for key in ("ArrowLeft", "ArrowUp", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert first != page.evaluate("document.activeElement.ariaLabel") == page.locator("#panel h3").inner_text()
    page.locator("#panel .link").first.press("Enter")
    assert " — " in page.evaluate("document.activeElement.textContent")
    for clicked in (page.locator(".vertex circle").first, page.locator("#theme-table th button").first):
        clicked.click()
        before = page.evaluate("scrollY")
        page.keyboard.press("PageDown")
        page.wait_for_function("before => scrollY > before + 300", arg=before)


def test_another_map_is_marked_and_back_returns(page):
    def shown():
        return page.locator("#view").input_value(), page.locator(".vertex").all_text_contents()

    main = shown()
    assert page.locator(".of-main:visible, #other-map:visible").count() == 0
    page.locator("#view").select_option(label="Habit: TF-CF-Louvain")
    habit = shown()
    assert habit[1] != main[1]
    assert "habitual pipeline" in page.locator("#other-map").inner_text()
    assert page.locator("#lead .of-main:visible, #method .of-main:visible, #pipelines .of-main:visible").count() == 3
    page.goto("data:text/html,Elsewhere")
    page.evaluate("setTimeout(() => history.back())")  # or leaving the page may cut this call off
    page.locator("#other-map").wait_for()
    assert shown() == habit
    page.evaluate("history.back()")
    page.locator("#other-map").wait_for(state="hidden")
    assert shown() == main


def test_a_colouring_keeps_the_zoom_and_the_selection_and_its_legend_stays(page):
    vertex(page, "cool roofs").locator("circle").click()
    page.locator("#zoom-in").click()
    box = page.locator("#map").get_attribute("viewBox")
    page.locator("#colour").select_option("year")
    assert (page.locator("#map").get_attribute("viewBox"), page.locator("#panel h3").inner_text()) == (
        box,
        "cool roofs",
    )
    page.locator("#panel .link").first.click()
    assert "Mean year" in page.locator("#legend:visible").inner_text()


def test_a_periods_map_lists_that_periods_papers(page, review):
    last = review.tables["periods"].iloc[-1]
    page.locator("#periods tbody button").last.click()
    assert page.locator("#panel h3").inner_text() == last["name"]
    years = [int(each.split(" · ")[1]) for each in page.locator("#panel article > small").all_inner_texts()]
    assert len(years) == last.documents
    assert min(years) >= int(last.period[:4])


def test_the_wheel_scrolls_and_with_ctrl_zooms(review, browser):
    page, _ = opened(browser, review.out / "report.html")
    whole = page.locator("#map").get_attribute("viewBox")
    page.locator("#map").hover()
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.locator("#map.zoomed").wait_for()
    page.keyboard.up("Control")
    zoomed = page.locator("#map").get_attribute("viewBox")
    page.mouse.wheel(0, 200)
    page.wait_for_function("() => scrollY > 100")
    assert page.locator("#map").get_attribute("viewBox") == zoomed != whole


def test_on_a_phone_results_are_on_screen_and_pinching_zooms(review, browser):
    page, trouble = opened(browser, review.out / "report.html", 390, has_touch=True)

    def is_on_top(locator):
        return locator.evaluate("""element => {
            const { x, y, width, height } = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }""")

    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert violations(page) == []
    circle = vertex(page, min(review.review.drawing.vertices, key=lambda each: each.at["tall"][1]).label).locator(
        "circle"
    )
    circle.tap()
    assert is_on_top(page.locator("#panel h3"))
    assert is_on_top(circle)

    touch = page.context.new_cdp_session(page)
    for kind, gap in ("touchStart", 20), ("touchMove", 50), ("touchMove", 90):
        points = [{"x": 195 + side * gap, "y": 330} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.locator("#map.zoomed").wait_for()

    page.locator("#search").fill("bus lane")
    assert is_on_top(page.locator("#panel .entry").first)
    page.locator("#panel .entry").first.tap()
    assert is_on_top(vertex(page, "bus lanes").locator("circle"))
    assert trouble == []


def test_without_dates_groups_or_themes_nothing_is_empty_or_praised(review, browser, tmp_path):
    documents = tuple(replace(each, year=None, citations=None) for each in review.corpus.documents)
    corpus = replace(review.corpus, documents=documents)
    findings = replace(review.review.findings, calendar=None, trends=[], groups=None, evolution=None)
    bare = replace(review.review, corpus=corpus, findings=findings, period_maps={})
    result = replace(review, corpus=corpus, review=bare, chance=Chance(0.5, 0.1, 1, 0))
    figures = {each.name: each.read_bytes() for each in review.out.glob("*.svg")}
    (tmp_path / "page.html").write_text(report_page(result, [View("Main map", bare.drawing)], figures, []), "utf-8")

    page, trouble = opened(browser, tmp_path / "page.html")
    assert page.locator("nav a").all_inner_texts() == ["Themes", "Strategic diagram", "Methods", "Pipelines", "Files"]
    assert page.locator("#theme-table th").all_inner_texts() == ["Theme", "Documents", "Share", "Phrases", "Stability"]
    assert page.locator("main > p").first.inner_text().startswith("No themes beyond chance")
    page.locator("#methods").evaluate("each => each.remove()")  # it defines these words
    text = page.locator("main").inner_text().lower().replace("no themes beyond chance", "")
    assert ([each for each in ("solid", "beyond chance", "most cited") if each in text], trouble) == ([], [])


def test_the_cluster_page_lists_every_paper_and_is_accessible(clustered, browser):
    page, trouble = opened(browser, clustered.out / "report.html")
    assert violations(page) == []
    assert missed_by_tab(page) == []
    number = clustered.documents.cluster[0]
    section, own = page.locator(".cluster").nth(number - 1), clustered.documents.query("cluster == @number")
    section.get_by_text(f"Show all {len(own)}").click()
    assert {each.removeprefix("Retracted") for each in section.locator(".title").all_inner_texts()} == set(own.title)
    assert section.locator("a[href^='https://doi.org/10.5555/']").count() == len(own)
    assert trouble == []


def test_a_corpus_too_large_for_the_page_is_said_to_be_cut(clustered, browser, monkeypatch, tmp_path):
    monkeypatch.setattr("snc_search.report.html.papers.ROOM", 10_000)
    (tmp_path / "page.html").write_text(clustered.files()["report.html"], "utf-8")
    page, trouble = opened(browser, tmp_path / "page.html")
    data = json.loads(page.locator("#data").text_content())
    sizes = [len(each["rows"]) for each in data["clusters"]]
    assert len(json.dumps(data["papers"])) < 10_000
    assert max(sizes) - 1 <= min(sizes) > 5
    assert f"{sizes[0]} of these {clustered.clusters['size'][0]} documents" in page.locator(".note").first.inner_text()
    assert (len(pd.read_csv(saved(page, page.get_by_text("Save CSV").first))), trouble) == (sizes[0], [])
