import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from snc_search.errors import SncSearchError
from snc_search.text.neural.embedding import embed
from snc_search.text.neural.encoder import load
from snc_search.text.neural.model_files import local_snapshot, snapshot
from tests.support import FLOAT32, MINILM

TOKENIZER = ["tokenizer.json", "vocab.txt"]


def linked_copy(target):
    """The small model, without copying its weights."""
    return shutil.copytree(snapshot(MINILM).folder, target, copy_function=os.symlink)


@pytest.fixture
def hub_cache(tmp_path, monkeypatch):
    model = tmp_path / f"models--{MINILM.replace('/', '--')}"
    (model / "refs").mkdir(parents=True)
    (model / "refs" / "main").write_text("a" * 40)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    return model / "snapshots" / ("a" * 40)


@pytest.mark.parametrize(
    "missing", [[], TOKENIZER, ["model.safetensors"], ["modules.json"], ["1_Pooling/config.json"]], ids=str
)
def test_only_a_whole_snapshot_is_used_and_its_commit_is_its_revision(missing, request):
    whole = snapshot(MINILM).folder
    folder = shutil.copytree(whole, request.getfixturevalue("hub_cache"), copy_function=os.symlink)
    for name in missing:
        (folder / name).unlink(missing_ok=True)
    found = local_snapshot(MINILM)
    assert (found and found.revision) == (None if missing else "a" * 40)


def test_a_folder_without_its_tokenizer_is_refused(tmp_path):
    folder = linked_copy(tmp_path / "model")
    for name in TOKENIZER:
        (folder / name).unlink(missing_ok=True)
    with pytest.raises(SncSearchError, match="lacks its tokenizer's vocabulary"):
        load(str(folder), FLOAT32)


def test_a_models_default_prompt_comes_before_every_text(tmp_path):
    folder = linked_copy(tmp_path / "model")
    Path(folder, "config_sentence_transformers.json").unlink()
    settings = {"prompts": {"query": "query: "}, "default_prompt_name": "query"}
    Path(folder, "config_sentence_transformers.json").write_text(json.dumps(settings))
    prompted, plain = embed(load(str(folder), FLOAT32), ["trees"]), embed(load(MINILM, FLOAT32), ["query: trees"])
    assert np.array(prompted) == pytest.approx(np.array(plain), abs=1e-6)


def test_a_hub_that_fails_is_asked_once(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as hub:
        address = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.getsockname()[1]}", "HF_HOME": str(tmp_path)}
        code = f"from snc_search.text.neural.model_files import snapshot; snapshot({MINILM!r})"
        asking = subprocess.Popen([sys.executable, "-c", code], env=os.environ | address, stderr=subprocess.PIPE)
        hub.accept()[0].close()
        assert b"Check the name and the connection" in asking.communicate(timeout=60)[1]
        hub.setblocking(False)
        with pytest.raises(BlockingIOError):
            hub.accept()
