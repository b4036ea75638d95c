import subprocess

import pytest

from tests.support import COMMAND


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
