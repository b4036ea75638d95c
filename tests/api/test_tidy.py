import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pandas as pd
import pytest

import snc_search
from tests.support import cli, mlflow_runs, read_rows, write_rows

QUICK = {"extractors": "pretrained", "detectors": "leiden,cnm", "vertices": 30, "model": "words", "progress": False}


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tidy")
    corpus = write_rows(folder / "cities.jsonl", read_rows()[:130])
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        return snc_search.search(corpus, **QUICK)


@pytest.fixture
def tidy(first, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(first.store.parent, tmp_path / "copy"))
    return lambda **options: snc_search.tidy(progress=False, **options)


@pytest.fixture
def phrases(first):
    """The first theme's, the most important first."""
    return first.communities[1]


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file() and path.name[0] != "."}


def mentioning(result, label):
    return set(result.featured.outcome.matrix.holders[result.vertices.label.tolist().index(label)])


def test_edits_change_only_what_they_name(first, tidy, phrases):
    kept, merged, dropped, renamed = phrases[:4]
    terms = first.tables["terms"]
    added = terms.label[~terms.on_map].iloc[3]
    result = tidy(thesaurus={merged: kept, renamed: "My phrase", "zebra": ""}, stop_phrases=[dropped], add=added)

    assert set(result.vertices.label) == set(first.vertices.label) - {merged, dropped, renamed} | {"My phrase", added}
    assert mentioning(result, kept) == mentioning(first, kept) | mentioning(first, merged)
    assert mentioning(result, "My phrase") == mentioning(first, renamed)
    both = result.vertices.merge(first.vertices, on="label")
    assert ((both.x_x - both.x_y).abs() + (both.y_x - both.y_y).abs()).median() == 0
    colours = [each.review.drawing.colour(each.vertices.label.tolist().index(kept)) for each in (first, result)]
    assert colours[0] == colours[1]
    assert result.edges.survival.mean() == pytest.approx(first.edges.survival.mean(), abs=0.1)
    assert result.edges[(result.edges.source == added) | (result.edges.target == added)].survival.max() > 0

    summary = json.loads((result.out / "summary.json").read_text())
    assert summary["best"]["edited"]
    assert summary["edited"]["unmatched"] == ["zebra"]
    assert "merged or renamed 2 phrases, dropped 1 phrase and added 1 phrase" in (result.out / "methods.md").read_text(
        "utf-8"
    )
    assert result.trials.equals(first.trials)
    assert not {merged, dropped} & set(result.tables["terms"].label)


def test_an_edit_is_a_run_of_the_same_experiment(first, tidy, phrases):
    result = tidy(stop_phrases=phrases[:1])
    client, (run,) = mlflow_runs(result.store, first.name, "revision")
    assert (run.data.tags["edited"], run.data.metrics["q"]) == ("True", result.best.q)
    _, (summary,) = mlflow_runs(result.store, first.name, "summary")
    logged = Path(client.download_artifacts(summary.info.run_id, "map.svg"))
    assert logged.read_bytes() == (first.out / "map.svg").read_bytes()


def test_undoing_gives_back_the_same_files(first, tidy, phrases):
    assert len(tidy(stop_phrases=phrases[:2]).vertices) == 28
    assert len(snc_search.resume(progress=False).vertices) == 28
    assert len(snc_search.resume(progress=False, report=False).network) == 28
    assert files(tidy(undo=True).out) == files(first.out)
    with pytest.raises(snc_search.InputError, match="no edit to undo"):
        tidy(undo=True)


def test_a_refill_brings_new_phrases_and_no_dropped_one(first, tidy, phrases):
    labels = set(tidy(stop_phrases=phrases[:3], refill=True).vertices.label)
    assert len(labels) == 30
    assert set(first.vertices.label) - labels == set(phrases[:3])


def test_a_name_follows_its_theme_into_fewer_themes(first, tidy, phrases):
    tidy(names={phrases[0]: "=Mine <b>"})
    result = tidy(themes=len(first.themes) - 1)
    assert len(result.themes) == len(first.themes) - 1
    assert phrases[0] in result.themes.set_index("name").phrases["=Mine <b>"]
    assert "'=Mine <b>" in pd.read_csv(result.out / "communities.csv").name.tolist()
    assert "=Mine &lt;b&gt;" in (result.out / "map.svg").read_text("utf-8")


def test_more_themes_are_compared_with_as_many_on_shuffled_documents(first, tidy):
    assert tidy(themes=2 * len(first.themes)).chance.q < first.chance.q


def test_a_name_goes_back_to_its_theme_when_that_comes_back(first, tidy):
    last = len(first.themes)
    tidy(names={last: "Mine"}, themes=last - 2)
    assert tidy(themes=0).themes.name.tolist()[-1] == "Mine"


def test_renaming_there_and_back_changes_nothing(first, tidy, phrases):
    tidy(thesaurus={phrases[0]: "One name"}, add=phrases[1])
    tidy(thesaurus={"One name": "Yet one more"})
    result = tidy(thesaurus={"Yet one more": phrases[0]})
    assert result.vertices.label.tolist() == first.vertices.label.tolist()
    assert (result.edits.rules, result.applied_edits.in_words, result.unmatched) == ((), "", ())


@pytest.mark.slow
def test_the_result_files_serve_as_sheets_and_stay_as_edited(first, tidy, phrases):
    out = Path("snc-results", first.name)
    terms, themes = pd.read_csv(out / "terms.csv"), pd.read_csv(out / "communities.csv")
    terms.loc[terms.label == phrases[1], "replace by"] = ""
    themes.loc[1, "name"] = "Second"
    terms.to_csv(out / "terms.csv", index=False, sep=";")
    themes.to_csv(out / "communities.csv", index=False)
    edited = (out / "terms.csv").read_bytes()

    result = tidy(thesaurus=out / "terms.csv", names=out / "communities.csv")
    assert result.edits.in_words == "dropped 1 phrase and named 1 theme"
    assert (out / "terms.csv").read_bytes() == edited
    assert "Second" in pd.read_csv(out / "communities.new.csv").name.tolist()
    assert tidy(thesaurus=out / "terms.csv", names=out / "communities.csv").revision == 1


@pytest.mark.slow
def test_edits_survive_adding_papers(tidy, phrases):
    tidy(thesaurus={phrases[1]: phrases[0]}, names={1: "Mine"})
    result = snc_search.search(write_rows(Path("more.jsonl"), read_rows()), **QUICK)
    assert result.revision == 1
    assert phrases[1] not in set(result.vertices.label)
    assert phrases[0] in result.themes.set_index("name").phrases["Mine"]


@pytest.mark.slow
def test_the_command_and_python_give_the_same_files(tidy, phrases):
    shutil.copytree("mlruns", "other")
    Path("stop.txt").write_text(phrases[1].upper())
    Path("names.csv").write_text("Theme;Name\n\n1;Mine\n")
    edits = "--stop-phrases", "stop.txt", "--names", "names.csv", "--move", f"{phrases[0]}=200,100"
    ended = cli("tidy", *edits, "--store", "other", "--out", "by-command", "--json")
    assert json.loads(ended.stdout)["edited"]["revision"] == 1
    result = tidy(stop_phrases=[phrases[1].upper()], names={1: "Mine"}, move={phrases[0]: (200, 100)})
    assert result.vertices.set_index("label").loc[phrases[0], ["x", "y"]].tolist() == [200, 100]
    assert files(result.out) == files(Path("by-command"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"add": "zebra crossing"}, "no document mentions 'zebra crossing'"),
        ({"names": {99: "x"}}, "no theme '99'"),
        ({"names": pd.DataFrame({"a": [1]})}, "`community` and `name`"),
        ({"themes": 1}, "--themes must be from 2"),
        ({"move": {"zebra": (1, 2)}}, "not on the map"),
        ({"undo": True, "themes": 3}, "no other edit"),
        ({"endpoint": "http://127.0.0.1"}, "go together"),
        ({"rank": 9}, "no such trial"),
        ({"colour": "red"}, "Unknown option 'colour'"),
    ],
)
def test_a_bad_edit_is_refused_and_not_saved(tidy, options, message):
    with pytest.raises(snc_search.InputError, match=message):
        tidy(**options)
    assert not list(Path().glob("mlruns/searches/*/revisions.json"))


def test_an_endpoint_gets_only_phrases_and_its_names_are_marked(first, tidy):
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][-1]["content"])
            self.send_response(200)
            self.end_headers()
            answer = f'Let me think.\n**Name:** "Subject {len(asked)}".'
            self.wfile.write(json.dumps({"choices": [{"message": {"content": answer}}]}).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        result = tidy(names={1: "Mine"}, endpoint=f"http://127.0.0.1:{server.server_port}/v1", model="tiny")
        server.shutdown()
    assert asked == first.themes.phrases.tolist()[1:]
    assert result.themes[["name", "named_by"]].to_numpy().tolist()[:2] == [["Mine", "user"], ["Subject 1", "tiny"]]
    assert "Subject 1 (a model's name)" in (result.out / "map.svg").read_text("utf-8")
