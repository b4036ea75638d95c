"""The pages in Firefox. Selenium drives it, since Playwright drives only a build of its own."""

import shutil
from xml.etree import ElementTree

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from tests.report.browsing import UNVISITED, WATCH_FOCUS

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def firefox(downloads):
    if not (driver := shutil.which("geckodriver")):
        pytest.skip("Firefox's geckodriver is not on the PATH")
    options = FirefoxOptions()
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)  # the folder named below
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.viewableInternally.enabledTypes", "")
    options.set_preference("browser.download.alwaysOpenPanel", False)
    with Firefox(options, FirefoxService(driver)) as browser:
        browser.set_window_size(1280, 900)
        yield browser


def find(firefox, selector):
    return firefox.find_element(By.CSS_SELECTOR, selector)


def wait(firefox, holds):
    WebDriverWait(firefox, 30).until(lambda _: holds())


@pytest.mark.parametrize("fixture", ["review", "clustered"])
def test_tab_reaches_everything_and_the_page_is_accessible(firefox, request, fixture):
    firefox.get((request.getfixturevalue(fixture).out / "report.html").as_uri())
    presses = firefox.execute_script(f"return ({WATCH_FOCUS})()")
    assert presses > 10
    ActionChains(firefox).send_keys(Keys.TAB * presses).perform()
    assert firefox.execute_script(f"return {UNVISITED}") == []
    firefox.execute_script(Axe().axe_script)
    assert firefox.execute_script("return axe.run().then(found => found.violations.map(each => each.id))") == []


def test_back_returns_to_the_map_that_the_menu_names(firefox, review):
    def shown():
        return Select(find(firefox, "#view")).first_selected_option.text, find(firefox, "#map").text

    firefox.get((review.out / "report.html").as_uri())
    main = shown()
    Select(find(firefox, "#view")).select_by_visible_text("Habit: TF-CF-Louvain")
    habit = shown()
    assert habit[1] != main[1]
    firefox.get((review.out / "map.svg").as_uri())
    firefox.back()
    assert shown() == habit
    firefox.back()
    wait(firefox, lambda: shown() == main)


def test_a_phrase_is_found_and_opened_and_the_view_saved(firefox, review, downloads):
    firefox.get((review.out / "report.html").as_uri())
    find(firefox, "#search").send_keys("bus-lane")
    find(firefox, ".vertex.chosen circle").click()
    assert find(firefox, "#panel h3").text == "bus lanes"
    documents = review.vertices.set_index("label").documents["bus lanes"]
    assert len(firefox.find_elements(By.CSS_SELECTOR, "#panel article")) == documents

    png, svg = downloads / "Main-map-view.png", downloads / "Main-map-view.svg"
    for path in png, svg:
        find(firefox, f"#save-{path.suffix[1:]}").click()
        wait(firefox, lambda path=path: path.exists() and path.stat().st_size and not list(downloads.glob("*.part")))
    assert Image.open(png).convert("L").getextrema()[0] < 60  # the letters' ink
    assert "bus lanes" in "".join(ElementTree.parse(svg).getroot().itertext())
