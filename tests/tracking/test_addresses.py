from dataclasses import replace

import pytest

from snc_search import InputError
from snc_search.api.settings import Settings
from snc_search.study.store import Store
from snc_search.tracking.addresses import checked_address, without_credentials

HUB = "https://hub.example/user/ada@mail.example/proxy/5000"


@pytest.mark.parametrize(
    "address", ["https://a:p@ss@host:1/x", "https://token@host:1/x", "https://host:1/x?key=secret"]
)
def test_credentials_are_cut_from_an_address(address):
    assert without_credentials(checked_address(address)) == "https://host:1/x"


@pytest.mark.parametrize("address", [HUB, "http://[::1]:5000/a@b", "databricks", "sqlite:////home/a@b/runs.db", ""])
def test_an_at_sign_in_the_path_stays(address):
    assert without_credentials(checked_address(address)) == address


@pytest.mark.parametrize("password", ["sec/ret", "sec?ret", "s@ec/ret", "sec#ret"])
def test_a_password_that_would_become_the_host_is_refused_unseen(password):
    with pytest.raises(InputError, match="MLFLOW_TRACKING_PASSWORD") as refusal:
        checked_address(f"https://ada:{password}@host/x")
    assert password not in str(refusal.value)


@pytest.mark.parametrize(
    ("now", "before", "expected"),
    [
        (None, "", "http://u:p@usual"),
        (None, "http://usual", "http://u:p@usual"),
        (None, "http://before", "http://before"),
        ("http://now", "http://before", "http://now"),
    ],
)
def test_the_environment_does_not_replace_a_named_server(now, before, expected, finished, monkeypatch, tmp_path):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", "http://u:p@usual")
    assert Settings(Store(tmp_path), tracking_uri=now).server(replace(finished.plan, server=before)) == expected
