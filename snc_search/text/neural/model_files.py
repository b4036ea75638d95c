"""A transformer's files: a folder that the user names, or a whole snapshot from the Hugging Face hub."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from snc_search.errors import SncSearchError
from snc_search.files import folder_state
from snc_search.text.language import ONNX_MINILM

HUB_SECONDS = 10
LONGEST_WAIT_SECONDS = 1_000_000  # a mirror may ask for years, which overflows the timer of the hub's client
WEIGHTS = ["*.safetensors", "pytorch_model*.bin"]
VOCABULARIES = ["tokenizer.json", "vocab.*", "*.model"]
ONNX_FILES = ["onnx/model.onnx", "tokenizer.json"]


@dataclass(frozen=True)
class Snapshot:
    """`revision` is the hub's commit, or the state of a folder's files."""

    folder: str
    revision: str


def local_snapshot(model: str) -> Snapshot | None:
    """The model, if all of it is on this machine. This makes no request."""
    if Path(model).is_dir():
        if lacking := _lacking(Path(model)):
            raise unusable(model, f"its folder lacks {lacking}")
        return Snapshot(model, folder_state(Path(model)))
    from huggingface_hub import try_to_load_from_cache

    if model == ONNX_MINILM:
        files = [try_to_load_from_cache(model, each) for each in ONNX_FILES]
        folder = Path(str(files[-1])).parent  # the vocabulary's
        return Snapshot(str(folder), folder.name) if all(isinstance(each, str) for each in files) else None
    for name in _hub_names(model):
        with suppress(ValueError):  # no name that the hub allows
            config = try_to_load_from_cache(name, "config.json")
            # Without modules.json, a model pools otherwise. None means that nobody has asked the hub for it.
            if isinstance(config, str) and try_to_load_from_cache(name, "modules.json") is not None:
                folder = Path(config).parent
                if not _lacking(folder):
                    return Snapshot(str(folder), folder.name)
    return None


def snapshot(model: str) -> Snapshot:
    """The model, after downloading whatever is missing."""
    if found := local_snapshot(model):
        return found
    try:
        folder = _download(model)
    except Exception as error:  # the hub's client passes on those of its HTTP library
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise SncSearchError(
            f"Could not load the model {model!r}: {cause} "
            "Check the name and the connection, or give a folder that holds the model."
        ) from error
    if model != ONNX_MINILM and (lacking := _lacking(folder)):
        raise unusable(model, f"it lacks {lacking}")
    return Snapshot(str(folder), folder.name)


def unusable(model: str, cause: str) -> SncSearchError:
    return SncSearchError(
        f"Could not load the model {model!r}: {cause}. It takes a text transformer with its tokenizer, "
        "such as sentence-transformers/all-MiniLM-L6-v2."
    )


def _hub_names(model: str) -> list[str]:
    return [model] if "/" in model else [f"sentence-transformers/{model}", model]


def _lacking(folder: Path) -> str:
    """The first part that is missing, if any. A model without its vocabulary would load, and know no word."""
    needed: dict[str, list[str]] = {
        "config.json": ["config.json"],
        "its weights": WEIGHTS,
        "its tokenizer's vocabulary": VOCABULARIES,
    }
    with suppress(OSError, ValueError):
        for module in json.loads((folder / "modules.json").read_bytes()):
            if module["type"].endswith("Transformer"):
                needed = {part: [f"{module['path']}/{name}".lstrip("/") for name in needed[part]] for part in needed}
                needed["sentence_bert_config.json"] = [f"{module['path']}/sentence_*_config.json".lstrip("/")]
            elif not module["type"].endswith("Normalize"):
                needed[f"its module {module['path']}"] = [f"{module['path']}/config.json".lstrip("/")]
    for index in folder.glob("*.index.json"):
        needed |= {shard: [shard] for shard in json.loads(index.read_bytes())["weight_map"].values()}
    present = {part for part, patterns in needed.items() if any(any(folder.glob(each)) for each in patterns)}
    return next((part for part in needed if part not in present), "")


def _download(model: str) -> Path:
    from huggingface_hub import constants, hf_hub_download, model_info, snapshot_download
    from huggingface_hub.errors import EntryNotFoundError, RepositoryNotFoundError

    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, LONGEST_WAIT_SECONDS)
    # One request with a short wait comes first, since a download tries each file again and again.
    *guesses, name = _hub_names(model)
    for guess in guesses:
        with suppress(RepositoryNotFoundError):
            name = model_info(guess, timeout=HUB_SECONDS).id
    files = [each.rfilename for each in model_info(name, timeout=HUB_SECONDS).siblings or []]
    if model == ONNX_MINILM:
        return Path(snapshot_download(name, allow_patterns=ONNX_FILES))
    weights = ["*.safetensors*"] if any(file.endswith(".safetensors") for file in files) else ["*pytorch_model*"]
    with suppress(EntryNotFoundError):  # the hub's cache then remembers that there is none
        hf_hub_download(name, "modules.json")
    wanted = ["*config*.json", "*token*.json", "*vocab*", "*merges.txt", "*.model", *weights]
    return Path(snapshot_download(name, allow_patterns=wanted, ignore_patterns=["onnx/*", "openvino/*"]))
