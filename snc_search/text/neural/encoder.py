"""A transformer on the best device here, and the description of work for it."""

import os
import platform
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from snc_search.errors import unknown
from snc_search.text.neural.model_files import snapshot, unusable

PRECISIONS = ("float32", "bfloat16", "int8")
# A model with outlying activations can break in 8 bits. These were measured, and keep their hF1.
INT8_MODELS = {
    "sentence-transformers/all-MiniLM-L6-v2",
    "sentence-transformers/all-distilroberta-v1",
    "sentence-transformers/all-mpnet-base-v2",
    "google-bert/bert-base-uncased",
}
SHORT_CONTEXT = 512


@dataclass(frozen=True)
class Backend:
    device: str
    precision: str


@dataclass(frozen=True, eq=False)
class ModelWork:
    """Items for a model. The search answers each distinct item once, and keeps the answer.

    Attributes:
        function: Takes the `Encoder` and some items, and returns an array for each.
        effort: About how many characters the model reads for each item.
    """

    function: Callable[[Encoder, list[Any]], list[np.ndarray]]
    model: str
    items: list[Any]
    effort: list[int]


def best_backend() -> Backend:
    """Choose a GPU if there is one, and int8 with bfloat16 on a processor that computes them natively."""
    import torch

    found = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    device = os.environ.get("SNC_SEARCH_DEVICE") or found
    native = device == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16", False)
    precision = os.environ.get("SNC_SEARCH_PRECISION") or ("int8" if native else "float32")
    if precision not in PRECISIONS:
        raise unknown("SNC_SEARCH_PRECISION", precision, PRECISIONS)
    return Backend(device, precision)


def machine() -> object:
    """All that `best_backend` depends on, found without the seconds that importing torch takes."""
    settings = list(map(os.environ.get, ["SNC_SEARCH_DEVICE", "SNC_SEARCH_PRECISION", "CUDA_VISIBLE_DEVICES"]))
    hardware = np.show_config("dicts").get("SIMD Extensions"), sorted(map(str, Path("/dev").glob("nvidia[0-9]*")))
    return platform.node(), settings, hardware


def answer(
    function: Callable[..., list[np.ndarray]], model: str, backend: Backend, items: list[Any]
) -> list[np.ndarray]:
    return function(load(model, backend), items)


@lru_cache(maxsize=2)
def load(model: str, backend: Backend) -> Encoder:
    return Encoder(model, backend)


class Encoder:
    """A sentence-transformers model that reads texts of any length as chunks of word pieces."""

    def __init__(self, name: str, backend: Backend) -> None:
        import torch

        floats = torch.float32 if backend.precision == "float32" else torch.bfloat16
        self.model = _sentence_transformer(name, backend.device).to(floats).eval()
        self.name, self.device = name, backend.device
        self.batch_pieces = 512 if backend.device == "cpu" else 16_384
        if backend.device == "cpu" and floats == torch.bfloat16 and self.model.max_seq_length <= SHORT_CONTEXT:
            # The fused attention kernel is slower here, and small batches need less filling.
            self.model.transformers_model.set_attn_implementation("eager")
            self.batch_pieces = 256
        if backend == Backend("cpu", "int8") and name in INT8_MODELS:
            from snc_search.text.neural.int8 import quantize_linear_layers

            quantize_linear_layers(self.model.transformers_model)
        self.tokenizer = self.model.tokenizer
        opening, *closing = self.tokenizer("")["input_ids"]
        before = [opening] if closing else []
        self._after = closing or [opening]
        # Some models were trained with a prompt, such as "query: ", before every text.
        prompt = self.model.prompts.get(self.model.default_prompt_name) or ""
        prompt_pieces = self.tokenize([prompt.strip()])["input_ids"][0]
        self._before = [*before, *prompt_pieces]
        self._prompt = {"prompt_length": len(self._before)} if prompt_pieces else {}
        self.chunk_pieces = self.model.max_seq_length - len(self._before) - len(self._after)

    def tokenize(self, texts: list[str], offsets: bool = False) -> Any:
        return self.tokenizer(
            texts,
            add_special_tokens=False,
            return_offsets_mapping=offsets,
            return_attention_mask=False,
            return_token_type_ids=False,
            verbose=False,
        )

    def chunks(self, pieces: int) -> list[slice]:
        """Cut a run of word pieces into the fewest equal chunks that the model can read."""
        number = max(1, -(-pieces // self.chunk_pieces))
        return [slice(i * pieces // number, (i + 1) * pieces // number) for i in range(number)]

    def framed(self, pieces: list[int]) -> list[int]:
        return [*self._before, *pieces, *self._after]

    def forward(self, pieces: np.ndarray, mask: np.ndarray, output: str) -> Any:
        import torch

        features = {"input_ids": pieces, "attention_mask": mask}
        with torch.inference_mode():
            tensors = {name: torch.as_tensor(array, device=self.device) for name, array in features.items()}
            return self.model(tensors | self._prompt)[output].float()


def _sentence_transformer(name: str, device: str) -> Any:
    folder = snapshot(name).folder
    from sentence_transformers import SentenceTransformer

    try:
        model = SentenceTransformer(folder, device=device, local_files_only=True)
    except Exception as error:  # each kind of model fails in its own way
        raise unusable(name, str(error).partition("\n")[0].rstrip(".")) from error
    if model.transformers_model is None or getattr(model.tokenizer, "pad_token_id", None) is None:
        raise unusable(name, "it has no transformer, or its tokenizer cannot pad")
    return model
