"""MLflow's pages, in a fresh browser profile with a laptop's window."""

import subprocess

import pytest
from playwright.sync_api import expect

import snc_search
from snc_search.report.terminal.comparison import show_comparison
from snc_search.tracking.server import serving
from tests.report.browsing import click_through
from tests.support import COMMAND, SMALL, mlflow_runs, read_rows, write_rows

PATIENCE = 90_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def address(finished):
    command = [*COMMAND, "ui", "--store", str(finished.store), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()
        server.terminate()


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 800}) as profile:
        profile.set_default_timeout(PATIENCE)
        yield profile.new_page()


def cell(page, row, column):
    return page.locator(f'.ag-row[row-index="{row}"] [col-id$=".`{column}`"]')


def expect_ranking(page, finished):
    expect(cell(page, 0, "rank")).to_have_text("1")
    for score in ("j", "hf1", "q"):
        expect(cell(page, 0, score)).to_contain_text(f"{finished.best[score]:.9f}"[:5])
        expect(cell(page, 0, score)).to_be_in_viewport()


def follow(page, label):
    """MLflow opens the links of a description in a new tab."""
    link = page.get_by_role("link", name=label, exact=True)
    expect(link).to_be_in_viewport()
    with page.expect_popup() as opened:
        link.click()
    return opened.value


def expect_map(page):
    picture = page.get_by_alt_text("map.png")
    expect(picture).to_be_in_viewport()
    assert picture.evaluate("picture => picture.naturalWidth") > 1000


def test_from_the_printed_address_the_winners_map_is_two_clicks_away(finished, address, page):
    assert address.startswith("http://127.0.0.1:")
    page.goto(address)
    expect_ranking(page, finished)
    page.reload()
    expect_ranking(page, finished)
    page.get_by_role("link", name="#1 ").click()
    expect(page.get_by_text("The winner on cities (60 documents)")).to_be_in_viewport()
    expect_map(follow(page, "Map"))
    page.go_back()
    expect_ranking(page, finished)


@pytest.mark.slow
def test_from_the_home_page_the_winners_map_is_two_clicks_away(finished, address, page):
    page.goto(address.partition("#")[0])
    page.get_by_role("link", name=finished.name).click()
    expect_ranking(page, finished)
    expect_map(follow(page, "Map"))
    page.reload()
    expect_ranking(page, finished)
    page.get_by_role("link", name="#2 ").click()
    expect(page.get_by_text("Number 2 on cities")).to_be_in_viewport()
    keyphrases = follow(page, "Keyphrases").get_by_role("row", name=finished.corpus.documents[0].title).locator("td")
    assert keyphrases.nth(1).evaluate("cell => cell.scrollWidth <= cell.clientWidth && cell.innerText.length > 100")
    page.go_back()
    expect_ranking(page, finished)


@pytest.mark.slow
def test_the_charts_outlast_a_reload(address, page):
    page.goto(f"{address}&compareRunsMode=CHART")
    for _ in range(2):
        for stage, method in {"extractor": "singlerank", "measure": "cosine"}.items():
            expect(page.get_by_role("heading", name=f"{stage} vs. j")).to_be_in_viewport()
            expect(page.locator(".xtick", has_text=method).first).to_be_in_viewport()
        page.reload()


def test_the_report_works_inside_the_artifact_viewer(finished, address, browser):
    run = mlflow_runs(finished.store, finished.name, "summary")[1][0].info
    page, errors, requests = browser.new_page(viewport={"width": 1800, "height": 1100}), [], []
    page.goto(f"{address.partition('#')[0]}#/experiments/{run.experiment_id}/runs/{run.run_id}/artifacts")
    page.get_by_text("report.html", exact=True).wait_for(timeout=90_000)
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda line: line.type == "error" and "blob:" in line.location["url"] and errors.append(line))
    page.on("request", lambda request: request.frame != page.main_frame and requests.append(request.url))
    page.get_by_text("report.html", exact=True).click()
    click_through(page.frame_locator("iframe").first, finished)
    assert (errors, [url for url in requests if not url.startswith(("blob:", "data:"))]) == ([], [])


@pytest.mark.slow
def test_the_terminal_the_page_and_mlflow_give_the_same_advice(finished, store, page, capsys, tmp_path):
    rows = read_rows()
    corpora = {"middle": rows[30:90], "last": rows[90:], "bare": [{"text": row["text"]} for row in rows[:60]]}
    for name, corpus in corpora.items():
        snc_search.search(write_rows(tmp_path / f"{name}.jsonl", corpus), **SMALL, name=name, report=False)
    client, runs = mlflow_runs(store, "middle", "trial")
    client.rename_experiment(runs[0].info.experiment_id, "renamed")

    with serving(store, port=0) as (address, _):
        compared = snc_search.compare()
        assert compared.link.startswith(address)
        assert [line[:16] for line in compared.advice if ", use " in line] == ["For data with go", "For data without"]
        show_comparison(compared, None)
        assert "\n".join(compared.advice) in capsys.readouterr().out
        page.goto((compared.out / "comparison.html").as_uri())
        assert page.locator("#advice li").all_inner_texts() == compared.advice

        page.get_by_role("link", name="MLflow").click()
        for sentence in compared.advice:
            expect(page.get_by_text(sentence, exact=True)).to_be_in_viewport()
        page.get_by_role("link", name="The runs of these searches").click()
        for _ in range(2):
            expect(cell(page, 3, "rank")).to_have_text("1")
            assert {cell(page, row, "dataset").inner_text() for row in range(4)} == {"cities", *corpora}
            page.reload()
