import subprocess

import pytest

import snc_search
from snc_search.tracking.links import USUAL_ADDRESS
from snc_search.tracking.server import serving
from tests.report.browsing import click_through
from tests.support import COMMAND, SMALL, mlflow_runs, read_rows


@pytest.fixture(scope="module")
def address(finished):
    command = [*COMMAND, "ui", "--store", str(finished.store), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()
        server.terminate()


def test_the_printed_address_shows_the_winner_first(finished, address, browser):
    assert address.startswith("http://127.0.0.1:")
    page = browser.new_page(viewport={"width": 2000, "height": 900})
    page.goto(address)
    rank = page.locator('.ag-row[row-index="0"] [col-id*="rank"]')
    rank.wait_for(timeout=90_000)
    first_row = " ".join(page.locator('.ag-row[row-index="0"]').all_inner_texts())
    best = finished.best
    assert rank.inner_text().strip() == "1"
    assert f"{best.extractor} / {best.selection} / {best.measure} / {best.detector}" in first_row
    assert f"{best.j:.6f}"[:5] in first_row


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


def test_the_comparisons_link_shows_runs_of_every_search(finished, store, browser):
    other = snc_search.search(read_rows()[60:120], **SMALL, name="other", report=False)
    link = snc_search.compare().link
    with serving(store) as (address, _):
        page = browser.new_page(viewport={"width": 2400, "height": 1100})
        page.goto(link.replace(USUAL_ADDRESS, address))
        page.locator('.ag-row[row-index="1"] [col-id*="rank"]').wait_for(timeout=90_000)
        top = " ".join(page.locator('.ag-row[row-index="0"], .ag-row[row-index="1"]').all_inner_texts())
    assert f"{finished.best.j:.9f}"[:6] in top
    assert f"{other.best.j:.9f}"[:6] in top
