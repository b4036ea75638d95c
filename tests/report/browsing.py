"""What a reader does with a report, wherever it is shown."""

from axe_playwright_python.sync_playwright import Axe

FORMULA = '=HYPERLINK("x") & 1 < 2'
# Goes to the first control, and gives the number of presses of Tab that should reach the rest.
WATCH_FOCUS = """() => {
    const controls = document.querySelectorAll("a[href], button, input, select, summary, [tabindex='0']");
    const [first, ...rest] = [...controls].filter(each => each.checkVisibility());
    first.focus();
    window.unvisited = new Set(rest);
    addEventListener("focusin", event => unvisited.delete(event.target));
    return rest.length + document.querySelectorAll(".chips").length;  // a browser may stop on a box that scrolls
}"""
UNVISITED = "[...unvisited].map(each => each.outerHTML.slice(0, 150))"


def opened(browser, path, width=1280, **options):
    """The page, and a list that gathers its errors, alerts and requests."""
    page, trouble = browser.new_page(viewport={"width": width, "height": 800}, **options), []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda found: trouble.append(found))
    own = (path.as_uri(), "data:", "blob:")
    page.on("request", lambda request: request.url.startswith(own) or trouble.append(request.url))
    page.goto(path.as_uri())
    return page, trouble


def vertex(page, label):
    return page.locator("#map").get_by_label(label, exact=True)


def saved(page, button):
    with page.expect_download() as waiting:
        button.click()
    return waiting.value.path()


def violations(page):
    found = Axe().run(page).response["violations"]
    return [(each["id"], [node["html"][:150] for node in each["nodes"][:3]]) for each in found]


def missed_by_tab(page):
    presses = page.evaluate(WATCH_FOCUS)
    assert presses > 10
    for _ in range(presses):
        page.keyboard.press("Tab")
    return page.evaluate(UNVISITED)


def click_through(page, result):
    panel, lit = page.locator("#panel"), page.locator(".vertex:not(.dim)")
    phrase = result.network.nodes[0]

    page.locator(".vertex circle").first.click(timeout=60_000)
    assert panel.locator("h3").inner_text() == phrase["label"]
    assert panel.locator("article").count() == phrase["documents"]
    assert panel.locator("mark").first.inner_text().lower()[:4] == phrase["label"].lower()[:4]

    panel.locator(".link").first.click()
    assert lit.count() == 2
    assert "survives" in panel.inner_text()
    assert panel.locator("article").first.locator("mark").count() >= 2

    panel.get_by_text("All themes").click()
    panel.locator(".entry").first.click()
    assert lit.count() == len(result.communities[1])

    page.locator("#search").fill(phrase["label"].upper())
    assert phrase["label"] in [each.get_attribute("aria-label") for each in lit.all()]
    assert lit.count() < len(result.network)
    page.locator("#search").fill("")

    whole = page.locator("#map").get_attribute("viewBox")
    page.locator("#zoom-in").click()
    assert page.locator("#map").get_attribute("viewBox") != whole
    page.locator("#fit").click()
    assert page.locator("#map").get_attribute("viewBox") == whole

    page.locator("#colour").select_option("year")
    assert "Mean year" in page.locator("#legend").inner_text()

    before = page.locator(".vertex").all_text_contents()
    page.locator("#view").select_option(label="Habit: TF-CF-Louvain")
    assert page.locator(".vertex").all_text_contents() != before

    page.get_by_role("link", name="Pipelines").click()
    page.locator("#ranking th").first.click()
    assert page.locator("#ranking tbody td").first.inner_text() == str(len(result.trials))
    assert page.locator("#ablation tbody tr").count() > 1
    assert f"J = {result.best.j:.3f}" in page.locator("#methods").inner_text()
