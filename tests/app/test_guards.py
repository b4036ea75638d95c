from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
import requests


def test_it_listens_on_this_machine_alone(app):
    listening = [each for each in psutil.Process(app.process.pid).net_connections() if each.status == "LISTEN"]
    assert [tuple(each.laddr) for each in listening] == [("127.0.0.1", urlsplit(app.root).port)]


def test_the_printed_address_opens_the_page_and_sets_no_cookie(app):
    answer = requests.get(app.address)
    assert "Drop your files here" in answer.text
    assert answer.headers["Referrer-Policy"] == "no-referrer"
    assert not [each for each in [*answer.history, answer] if each.cookies]


@pytest.mark.parametrize("path", ["", "?token=wrong", "searches", "wrong/searches", "é/searches", "docs"])
def test_nothing_answers_without_the_token(app, path):
    answer = requests.get(app.root + path)
    assert answer.status_code == 403
    assert app.token not in answer.text


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "other.example"},
    ],
)
def test_another_site_is_refused_even_with_the_token(app, headers):
    assert app.ask("POST", "uploads", headers=headers).status_code == 403
    assert app.ask("POST", "uploads", headers={"Origin": app.root.rstrip("/")}).status_code == 200


@pytest.mark.parametrize(("method", "length"), [("PUT", 10**9 + 1), ("POST", 10**6 + 1)])
def test_a_large_request_is_refused_before_it_is_read(app, method, length):
    connection = HTTPConnection(urlsplit(app.root).netloc)
    connection.request(method, f"/{app.token}/uploads/any?name=x", headers={"Content-Length": length})
    assert connection.getresponse().status == 413
    connection.close()


def test_a_request_of_unknown_length_is_refused(app):
    assert app.ask("PUT", "uploads/any?name=x", data=iter([b"text"])).status_code == 411


@pytest.mark.parametrize("name", ["../../../outside.csv", "..\\..\\outside.csv", "..", "NUL.csv", "é" * 300 + ".csv"])
def test_a_files_name_is_never_a_path(app, name):
    batch, before = app.ask("POST", "uploads").json(), set(app.folder.parent.rglob("*.csv"))
    assert app.ask("PUT", f"uploads/{batch}", params={"name": name}, data=b"text\nSome words.").ok
    assert app.ask("POST", f"uploads/{batch}/reading", json={}).json()["documents"]
    new = set(app.folder.parent.rglob("*.csv")) - before
    assert all(path.match("mlruns/app-*/*/*") and path.stem != "NUL" for path in new)


@pytest.mark.parametrize(
    ("path", "options"),
    [
        ("uploads/example/search", {"out": "elsewhere"}),
        ("uploads/example/search", {"thesaurus": "a-file.csv"}),
        ("uploads/a-file.csv/search", {}),
        ("searches/any/edits", {"thesaurus": "a-file.csv"}),
        ("searches/any/edits", {"endpoint": "http://127.0.0.1:1"}),
    ],
)
def test_a_page_can_name_no_file_and_no_server(app, path, options):
    assert app.ask("POST", path, json=options).status_code == 400


@pytest.mark.parametrize("path", ["files/..%2F/store.json", "files/(comparison)/..%2F..%2Fstore.json", "files/...zip"])
def test_only_results_are_served(app, path):
    assert app.ask("GET", path).status_code in (400, 404)
