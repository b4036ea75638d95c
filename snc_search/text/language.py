"""A corpus's language, and the spaCy pipeline that reads it."""

import json
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from snc_search.errors import InputError
from snc_search.files import folder_state
from snc_search.text import english_model

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
ONNX_MINILM = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL_SENTENCES = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MULTILINGUAL = {
    MINILM: MULTILINGUAL_SENTENCES,
    "sentence-transformers/all-distilroberta-v1": MULTILINGUAL_SENTENCES,
    "sentence-transformers/all-mpnet-base-v2": MULTILINGUAL_SENTENCES,
    "google-bert/bert-base-uncased": "google-bert/bert-base-multilingual-cased",
}


@dataclass(frozen=True)
class Language:
    """A language code, and a trained pipeline's package or folder with its version, if the user named one."""

    code: str = "en"
    model: str = ""
    version: str = ""
    entities: bool = False  # they double the time, and no search needs them
    # Without the parser, punctuation ends sentences. A search keeps its choice, which is no part of its identity.
    dependencies: bool = field(default=True, metadata={"identifying": False})

    @property
    def trained(self) -> bool:
        return self.code == "en" or bool(self.model)

    @property
    def document_model(self) -> str:
        """The model behind the documents' vectors."""
        return ONNX_MINILM if self.code == "en" else MULTILINGUAL_SENTENCES

    @property
    def how_to_tag(self) -> str:
        usual = f"{self.code}_core_news_sm"
        return f"add it with `python -m spacy download {usual}` and --spacy-model {usual}"

    def __str__(self) -> str:
        return f"{self.code} {self.model} {self.version}".strip()


ENGLISH = Language()


def language_with(code: str, model: str | Path | None) -> Language:
    """Check a pipeline without loading it."""
    if not model:
        return Language(code)
    package = _package_folder(str(model))
    folder = package or Path(model).expanduser().resolve()
    try:
        meta = json.loads((folder / "meta.json").read_bytes())
    except OSError, ValueError:
        raise InputError(
            f"--spacy-model {model} is not an installed pipeline or a folder with one. "
            f"Try: python -m spacy download {Path(model).name}"
        ) from None
    if meta.get("lang") not in (code, "xx"):
        raise InputError(f"{model} is a pipeline for {meta.get('lang')!r}, but --language is {code!r}.")
    sizes = sum(path.stat().st_size for path in folder.rglob("model"))
    return Language(code, str(model if package else folder), f"{meta.get('version')}+{sizes}")


def pipeline_state(language: Language) -> str:
    """Changes when the language's trained pipeline is retrained or upgraded."""
    if not language.trained:
        return ""
    if folder := _package_folder(language.model or english_model.NAME):
        return folder_state(folder)
    return folder_state(Path(language.model)) if language.model else english_model.SHA256


def _package_folder(name: str) -> Path | None:
    package = find_spec(name) if name.isidentifier() else None
    return Path(package.origin).parent if package and package.origin else None
