"""Cache keys. Each covers a stage's inputs, and the code, data files and libraries that it runs on."""

from dataclasses import dataclass
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from snc_search.codec import digest

PACKAGE = Path(__file__).parents[2]
ARRAYS = ("numpy", "scipy")
GRAPHS = (*ARRAYS, "numba", "networkx", "igraph", "leidenalg", "POT")


@dataclass(frozen=True)
class Code:
    """What a stage's result depends on besides its inputs.

    Attributes:
        version: Raise it when the stage's own code changes its results. Methods declare their own versions.
        files: Patterns of data files within the package.
        stages: Other stages whose code it runs.
    """

    version: int
    libraries: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    stages: tuple[str, ...] = ()


STAGES = {
    "parse": Code(7, ("spacy", "thinc", "blis", "numpy")),
    "model": Code(3, ("torch", "transformers", "sentence-transformers", "tokenizers")),
    "onnx": Code(3, ("onnxruntime", "tokenizers", "spacy")),
    "backend": Code(1, ("torch",)),
    "text": Code(5, ("nltk",)),
    "gold": Code(2, ("nltk",)),
    "thesaurus": Code(1, files=("extraction/phrases/spelling.toml",)),
    "vectors": Code(3, ARRAYS),
    "ranking": Code(3, (*ARRAYS, "scikit-learn", "pke"), ("extraction/extractors/pretrained/*.msgpack",)),
    "extraction": Code(1),
    "matrix": Code(5, ARRAYS, ("extraction/phrases/*.toml",)),
    "weighting": Code(3, GRAPHS),
    "robustness": Code(1, GRAPHS),
    "partition": Code(1, GRAPHS),
    "relations": Code(1, ARRAYS),
    "themes": Code(3, ARRAYS),
    "chance": Code(1, stages=("matrix",)),
    "findings": Code(4, stages=("matrix",)),
    "edits": Code(2, stages=("matrix",)),
    "drawing": Code(3, ("matplotlib", *ARRAYS)),
    "sources": Code(1, stages=("matrix",)),
    "terms": Code(1, stages=("matrix",)),
    "figures": Code(6, ("snc-search", "matplotlib", "pypdfium2", *ARRAYS)),
    "report": Code(
        4,
        files=("report/html/templates/*",),
        stages=("figures", "matrix", "weighting", "robustness", "partition", "themes", "terms", "findings"),
    ),
    "clustering": Code(2, (*ARRAYS, "scikit-learn"), stages=("matrix",)),
}


def key_of(stage: str, *inputs: Any) -> str:
    return digest(stage, _code_digest(stage), inputs)


@cache
def _code_digest(stage: str) -> str:
    code = STAGES[stage]
    contents = [path.read_bytes() for pattern in code.files for path in sorted(PACKAGE.glob(pattern))]
    return digest(code.version, list(map(_version, code.libraries)), contents, list(map(_code_digest, code.stages)))


@cache
def _version(library: str) -> str:
    try:
        return version(library)
    except PackageNotFoundError:
        return ""
