import json
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pandas as pd
import pytest

import snc_search
from snc_search.corpus.corpus import Document
from snc_search.corpus.labelling import chat_server
from snc_search.corpus.labelling.label_sheet import with_gold
from snc_search.corpus.labelling.matching import reference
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
    """Answers with the example's keyphrases, after the statuses queued in `script`, unless it `refuses` a request."""
    monkeypatch.setenv("SNC_SEARCH_API_KEY", KEY)
    netrc = tmp_path_factory.mktemp("home") / "netrc"
    netrc.write_text("default login someone password for-another-server")
    monkeypatch.setenv("NETRC", str(netrc))
    rows = read_rows()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            text = request["messages"][-1]["content"]
            local.seen.append((self.path, self.headers["Authorization"]))
            status, error = local.script.pop(0) if local.script else 200, f"bad key {KEY}"
            if reason := local.refuses(request):
                status, error = 400, reason
            phrases = local.phrases or next(row["keyphrases"] for row in rows if row["text"] in text)
            answer = {"choices": [{"message": {"content": f"Here [1]:\n```json\n{json.dumps(phrases)}\n```"}}]}
            self.send_response(status)
            self.send_header("Retry-After", local.retry_after)
            self.end_headers()
            self.wfile.write(json.dumps(answer if status == 200 else {"error": error}).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as local:
        local.script, local.seen, local.url = [], [], f"http://127.0.0.1:{local.server_port}/v1"
        local.refuses, local.phrases, local.retry_after, local.pauses = lambda request: None, None, "0", []
        local.label = partial(snc_search.label, "plain.jsonl", size=3, endpoint=local.url, model="tiny", progress=False)
        monkeypatch.setattr(chat_server, "sleep", local.pauses.append)
        threading.Thread(target=local.serve_forever, args=[0.01], daemon=True).start()
        yield local
        local.shutdown()


def gold(corpus):
    return {
        each.id: each.keyphrases for each in with_gold(load(corpus), Path("labels.csv")).documents if each.keyphrases
    }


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


@pytest.mark.parametrize(
    ("separator", "typed"),
    [
        (",", "heat, cool roofs, 2020,,REF"),
        (",", "heat,cool roofs,2020,,REF"),
        (",", "heat, cool roofs, 2020,REF"),
        (",", ",,REF,heat, cool roofs, 2020"),
        (";", "heat; cool roofs; 2020;;REF"),
    ],
)
def test_separators_typed_between_keyphrases_leave_them_keyphrases(separator, typed, unlabelled):
    before = snc_search.label(unlabelled, size=3)
    ref, text = before.ref[1], before.to_csv(index=False, sep=separator)
    Path("labels.csv").write_text(text.replace(separator * 2 + ref, typed.replace("REF", ref)), encoding="utf-8")
    expected = {before.id[1]: ("heat", "cool roofs", "2020")}
    assert gold(unlabelled) == expected
    assert snc_search.label(unlabelled, size=4).text[:3].tolist() == before.text.tolist()
    assert gold(unlabelled) == expected


def test_a_sheet_outlives_a_fixed_typo_shifted_ids_and_a_removed_document(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = [row["text"] for row in read_rows()[:4]] + ["More tress"]
    sheet = snc_search.label(texts)
    sheet.assign(keyphrases="of " + sheet.id).to_csv("labels.csv", index=False)

    edited = [texts[1].replace("the", "teh", 1), texts[2], texts[3], "Quieter buses", "More trees"]
    assert gold(edited) == {"1": ("of 2",), "2": ("of 3",), "3": ("of 4",), "5": ("of 5",)}
    assert "match no document (1)" in with_gold(load(edited), Path("labels.csv")).gold_source
    assert sorted(snc_search.label(edited).keyphrases) == ["", "of 1", "of 2", "of 3", "of 4", "of 5"]
    with pytest.raises(snc_search.InputError, match="not a sheet of this corpus"):
        snc_search.label([row["text"] for row in read_rows()[10:15]])


def test_a_sheet_whose_texts_were_cleaned_otherwise_is_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = ["Abstract Syntax trees are used for parsing.", "Ask the tree officer at https://example.org/trees first."]
    written = ["Syntax trees are used for parsing.", texts[1]]
    rows = [[number, text, "trees", "", reference(Document("", text))] for number, text in enumerate(written, 1)]
    pd.DataFrame(rows, columns=["id", "text", "keyphrases", "labelled_by", "ref"]).to_csv("labels.csv", index=False)
    assert gold(texts) == {"1": ("trees",), "2": ("trees",)}
    assert len(snc_search.label(texts)) == 2


@pytest.mark.parametrize(
    "refuses",
    [
        lambda request: "temperature" in request and "Unsupported value: 'temperature'",
        lambda request: request["messages"][0]["role"] == "system" and "System role not supported",
    ],
)
def test_what_a_model_does_not_take_is_sent_only_once(refuses, unlabelled, server):
    server.refuses = refuses
    assert all(server.label().keyphrases)
    assert len(server.seen) == 4


def test_a_refused_document_stays_empty_and_the_rest_are_labelled(unlabelled, server):
    first = snc_search.label(unlabelled, size=3).text[0]
    server.refuses = lambda request: request["messages"][-1]["content"] == first and "content policy"
    for _ in range(2):
        assert list(map(bool, server.label().keyphrases)) == [False, True, True]


def test_it_is_an_error_when_every_document_is_refused(unlabelled, server):
    server.refuses = lambda request: "no such model"
    with pytest.raises(snc_search.SncSearchError, match=r"Every document was refused.*no such model"):
        server.label()


def test_a_rate_limit_is_waited_out_as_the_server_asks_but_not_for_ever(unlabelled, server):
    server.script, server.retry_after = [429] * 8, "20"
    assert all(server.label().keyphrases)
    assert server.pauses == [20, 20, 20, 20, 20, 32, 60, 60]

    server.script, server.retry_after = [429], "86400"
    with pytest.raises(snc_search.SncSearchError, match="429"):
        server.label(size=4)


@pytest.mark.parametrize(("key", "expected"), [("x", f"x-ray; x axis; {KEY}"), (KEY, "x-ray; x axis; ***")])
def test_only_a_real_key_is_masked_in_answers(key, expected, unlabelled, server, monkeypatch):
    monkeypatch.setenv("SNC_SEARCH_API_KEY", key)
    server.phrases = ["x-ray", "x axis", KEY]
    assert set(server.label().keyphrases) == {expected}


def test_rows_that_the_user_fills_while_a_model_works_stay(unlabelled, server):
    def fill_the_last_row(request):
        sheet = pd.read_csv("labels.csv", dtype=str)
        sheet.loc[2, "keyphrases"] = "mine"
        sheet.to_csv("labels.csv", index=False)

    server.refuses = lambda request: len(server.seen) == 1 and fill_the_last_row(request)
    assert server.label().loc[2, ["keyphrases", "labelled_by"]].tolist() == ["mine", ""]
