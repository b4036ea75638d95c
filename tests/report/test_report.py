import csv
import json
from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import snc_search
from snc_search.report.map.layout import spread_out
from tests.report.browsing import click_through, opened
from tests.support import cli, read_rows

HOSTILE = '=cmd|</script><img src=x onerror=alert(1)>&"$\\frac$\x1b[/b]'


@pytest.mark.parametrize("width", [1400, 390])
def test_the_report_works_from_disk_and_nothing_overlaps(finished, browser, width):
    page, trouble = opened(browser, finished.out / "report.html", width)
    frame, *boxes = page.locator("#map, .vertex").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )
    for box in boxes:
        assert frame["left"] <= box["left"] < box["right"] <= frame["right"]
        assert frame["top"] <= box["top"] < box["bottom"] <= frame["bottom"]
    for a, b in combinations(boxes, 2):
        assert a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    click_through(page, finished)
    assert trouble == []


@given(size=st.integers(3, 120), seed=st.integers(0, 99), spread=st.sampled_from([0, 0.01, 1]))
def test_boxes_never_overlap(size, seed, spread):
    generator = np.random.default_rng(seed)
    boxes = generator.uniform((20, 20), (200, 70), (size, 2))
    centres = spread_out(generator.normal(size=(size, 2)) * spread, boxes, 1.5, 0.5)
    a, b = np.triu_indices(size, 1)
    assert (np.abs(centres[a] - centres[b]) >= (boxes[a] + boxes[b]) / 2).any(axis=1).all()


@pytest.mark.parametrize(("name", "read"), [("network.graphml", nx.read_graphml), ("network.gexf", nx.read_gexf)])
def test_graph_files_read_back_equal(finished, name, read):
    graph = read(finished.out / name, node_type=int)
    for attribute in ("label", "community", "documents"):
        assert dict(graph.nodes(data=attribute)) == dict(finished.network.nodes(data=attribute))
    assert sorted(graph.edges(data="weight")) == sorted(finished.network.edges(data="weight"))
    assert name.endswith("graphml") or {"position", "color"} <= set(graph.nodes[0]["viz"])


def test_the_vosviewer_file_follows_its_rules(finished):
    network = json.loads((finished.out / "vosviewer.json").read_text())["network"]
    ids = {item["id"] for item in network["items"]}
    assert all(set(item) == {"id", "label", "x", "y", "cluster", "weights", "scores"} for item in network["items"])
    assert all({link["source_id"], link["target_id"]} <= ids and link["strength"] > 0 for link in network["links"])
    assert (len(ids), len(network["links"])) == (20, 35)
    assert [each["cluster"] for each in network["clusters"]] == list(range(1, finished.best.communities + 1))


def test_figures_and_tables(finished):
    assert round(Image.open(finished.out / "map.png").info["dpi"][0]) == 300
    assert (finished.out / "map.pdf").read_bytes().startswith(b"%PDF")
    placed = list(csv.DictReader((finished.out / "documents.csv").read_text().splitlines()))
    homes = [(row["community"], source["label"]) for row, source in zip(placed, read_rows()[:60], strict=True)]
    pairs = [a[0] == b[0] for a, b in combinations(homes, 2) if a[1] == b[1] and a[0] and b[0]]
    assert np.mean(pairs) > 0.5  # documents of one topic mostly share a community


def test_users_text_stays_text_in_every_output(finished, store, browser, tmp_path):
    rows = [row | {"id": HOSTILE, "title": f"{HOSTILE} {row['title']}"} for row in read_rows()[:60]]
    (tmp_path / "terms.txt").write_text(f"label\treplace by\nlocal government\t{HOSTILE}")
    path = tmp_path / "<b>=x.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    done = cli(
        "run",
        path,
        "--extractors",
        "singlerank",
        "--measures",
        "cosine",
        "--thesaurus",
        "terms.txt",
        "--model",
        "words",
        "--out",
        "out",
    )
    out, shown = tmp_path / "out", HOSTILE.replace("\x1b", "\ufffd")
    assert (done.returncode, "\x1b" in done.stdout + done.stderr) == (0, False)

    for graph in (nx.read_graphml(out / "network.graphml"), nx.read_gexf(out / "network.gexf")):
        assert shown in dict(graph.nodes(data="label")).values()
    drawn = ElementTree.parse(out / "map.svg").getroot()
    assert "=cmd|</script><img" in "".join(drawn.itertext())
    for table in [*out.glob("*.csv"), *store.glob("artifacts/**/*.csv")]:
        assert not [cell for row in csv.reader(table.read_text().splitlines()) for cell in row if cell.startswith("=")]

    assert cli("compare", "--out", "out").returncode == 0
    assert opened(browser, out / "comparison.html")[1] == []
    page, trouble = opened(browser, out / "report.html")
    page.locator("#search").fill("=cmd")
    page.locator("#panel .entry").click()
    assert page.locator("#panel h3").inner_text() == shown
    assert page.locator("#panel mark").count() > 0
    assert (page.locator("img:not([src^='data:image/svg+xml'])").count(), trouble) == (0, [])


def test_any_trials_report_is_rebuilt_from_the_store(finished, store, tmp_path):
    last = finished.trials.iloc[-1]
    assert cli("report", "--trial", last.trial, "--out", "last").returncode == 0
    assert nx.read_graphml(tmp_path / "last/network.graphml").graph["pipeline"] == last.pipeline
    assert "pipeline ranked 8" in (tmp_path / "last/report.html").read_text()
    again = snc_search.rebuild(out="again")
    assert (again.out / "map.png").read_bytes() == (finished.out / "map.png").read_bytes()
    with pytest.raises(snc_search.InputError, match="--rank from 1 to 8"):
        snc_search.rebuild(rank=9)


def test_in_a_notebook_the_result_displays_itself(finished, browser):
    page = browser.new_page()
    page.set_content(finished._repr_html_())
    vertices = page.frame_locator("iframe").locator(".vertex")
    vertices.first.wait_for()
    assert vertices.count() == 20
