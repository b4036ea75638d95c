"""What a reader does with a report, wherever it is shown."""


def click_through(page, result):
    panel, lit = page.locator("#panel"), page.locator(".vertex:not(.dim)")
    phrase = result.network.nodes[0]["label"]

    page.locator(".vertex circle").first.click(timeout=60_000)
    assert panel.locator("h3").inner_text() == phrase
    assert panel.locator("mark").first.inner_text().lower()[:4] == phrase.lower()[:4]

    page.locator(".edge").first.dispatch_event("click")
    assert lit.count() == 2
    assert "survives" in panel.inner_text()
    assert panel.locator("article").first.locator("mark").count() >= 2

    panel.get_by_text("All communities").click()
    panel.locator(".entry").first.click()
    assert lit.count() == len(result.communities[1])

    page.locator("#search").fill(phrase.upper())
    assert phrase in [each.get_attribute("aria-label") for each in lit.all()]
    assert lit.count() < len(result.network)
    page.locator("#search").fill("")

    whole = page.locator("#map").get_attribute("viewBox")
    page.locator("#zoom-in").click()
    assert page.locator("#map").get_attribute("viewBox") != whole
    page.locator("#fit").click()
    assert page.locator("#map").get_attribute("viewBox") == whole

    page.locator("#colour").select_option("year")
    assert "Average year" in panel.inner_text()

    before = page.locator(".vertex").all_text_contents()
    page.locator("#view").select_option(label="Habit: TF-CF-Louvain")
    assert page.locator(".vertex").all_text_contents() != before

    page.locator("#ranking th").first.click()
    assert page.locator("#ranking tbody td").first.inner_text() == str(len(result.trials))
    assert page.locator("#ablation tbody tr").count() > 1
    assert f"J = {result.best.j:.3f}" in page.locator("#methods").inner_text()
