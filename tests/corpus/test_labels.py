import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pandas as pd
import pytest

import snc_search
from snc_search.corpus.labelling.label_sheet import with_gold
from snc_search.corpus.loading import load
from tests.support import SMALL, cli, mlflow_runs, read_rows, write_rows

KEY = "sk-very-secret"


@pytest.fixture
def unlabelled(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [row | {"id": f"{number:03}", "keyphrases": []} for number, row in enumerate(read_rows()[:60])]
    return write_rows(tmp_path / "plain.jsonl", rows)


@pytest.fixture
def server(monkeypatch, tmp_path_factory):
    """Answers with the example's own keyphrases, after the statuses queued in `script`."""
    monkeypatch.setenv("SNC_SEARCH_API_KEY", KEY)
    netrc = tmp_path_factory.mktemp("home") / "netrc"
    netrc.write_text("default login someone password for-another-server")
    monkeypatch.setenv("NETRC", str(netrc))
    rows = read_rows()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            text = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][-1]["content"]
            local.seen.append((self.path, self.headers["Authorization"]))
            status = local.script.pop(0) if local.script else 200
            phrases = next(row["keyphrases"] for row in rows if row["text"] in text)
            answer = {"choices": [{"message": {"content": f"Here [1]:\n```json\n{json.dumps(phrases)}\n```"}}]}
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(answer if status == 200 else {"error": f"bad key {KEY}"}).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as local:
        local.script, local.seen, local.url = [], [], f"http://127.0.0.1:{local.server_port}/v1"
        threading.Thread(target=local.serve_forever, daemon=True).start()
        yield local
        local.shutdown()


def test_a_sample_is_seeded_and_growing_it_keeps_what_was_filled_in(unlabelled, tmp_path):
    sheet = snc_search.label(unlabelled, size=5)
    assert sheet.id.tolist() == snc_search.label(unlabelled, size=5, out="same.csv").id.tolist()
    assert sheet.id.tolist() != snc_search.label(unlabelled, size=5, out="other.csv", seed=1).id.tolist()

    sheet.loc[2, "keyphrases"] = "heat; cool roofs"
    sheet.assign(id=sheet.id.astype(int)).to_csv("labels.csv", index=False)  # as a spreadsheet would
    assert len(snc_search.label(unlabelled, size=9)) == 9
    documents = with_gold(load(unlabelled), tmp_path / "labels.csv").documents
    assert {each.id: each.keyphrases for each in documents if each.keyphrases} == {sheet.id[2]: ("heat", "cool roofs")}


def test_a_file_that_is_not_a_sheet_is_never_overwritten(unlabelled, tmp_path):
    (tmp_path / "labels.csv").write_text("id,keyphrases\n1,precious\n")
    with pytest.raises(snc_search.InputError, match="not a sheet of this corpus"):
        snc_search.label(unlabelled)
    with pytest.raises(snc_search.InputError, match="match no document, such as id '1'"):
        with_gold(load(unlabelled), tmp_path / "labels.csv")
    assert "precious" in (tmp_path / "labels.csv").read_text()


def test_a_model_fills_the_sheet_with_retries_resumes_and_hides_the_key(unlabelled, server, tmp_path):
    server.script += [200, 429, 200, 401]
    arguments = ["label", unlabelled, "--size", 6, "--endpoint", server.url, "--model", "tiny"]
    stopped = cli(*arguments)
    assert (stopped.returncode, pd.read_csv("labels.csv").keyphrases.count()) == (1, 2)
    assert "401" in stopped.stderr

    resumed = cli(*arguments)
    assert (resumed.returncode, pd.read_csv("labels.csv").keyphrases.count()) == (0, 6)
    assert server.seen == [("/v1/chat/completions", f"Bearer {KEY}")] * 8
    assert KEY not in stopped.stderr + resumed.stdout + resumed.stderr + (tmp_path / "labels.csv").read_text()


def test_model_labels_are_marked_wherever_their_scores_appear(store, unlabelled, server):
    snc_search.label(unlabelled, size=35, endpoint=server.url, model="tiny")
    result = snc_search.search(unlabelled, **SMALL, gold="labels.csv")
    mark = "model-labelled (35 documents)"
    assert result.best.j > 0
    assert set(pd.read_csv(result.out / "trials.csv").gold) == {mark}
    assert mark in result.notes[0]
    assert {run.data.tags["gold"] for run in mlflow_runs(store, result.name, None)[1]} == {mark}
