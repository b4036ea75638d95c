"""Finds WordNet 3.0, and turns it into a Lexicon once."""

import io
import os
import warnings
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from filelock import FileLock

from snc_search.codec import decode, digest, encode
from snc_search.corpus.datasets.downloads import download_folder
from snc_search.errors import InputError
from snc_search.files import write_atomically
from snc_search.shgrs.lexicon import PARTS_OF_SPEECH, Lexicon, Links

VERSION = 1
SYSTEM_FOLDERS = ["/usr/share/wordnet", "/usr/local/WordNet-3.0/dict", "/usr/share/wordnet-3.0/dict"]
RELATIONS = {
    "parents": ["hypernyms", "instance_hypernyms"],
    "children": ["hyponyms", "instance_hyponyms"],
    "wholes": ["part_holonyms", "member_holonyms", "substance_holonyms"],
    "parts": ["part_meronyms", "member_meronyms", "substance_meronyms"],
    "causes": ["entailments", "causes"],
}


def find_wordnet(folder: str | Path | None = None) -> str:
    """The folder that the user names, the system's, NLTK's copy, or else a download of that."""
    named = folder or os.environ.get("WNSEARCHDIR")
    for place in [named, Path(named, "dict")] if named else SYSTEM_FOLDERS:
        if Path(place, "data.noun").is_file():
            return str(Path(place).resolve())
    if named:
        raise InputError(f"{named} is not a WordNet folder: it has no data.noun.")
    import nltk

    own = download_folder("nltk")
    for download in (False, True):
        with suppress(LookupError, OSError), redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            if download:
                nltk.download("wordnet", str(own), quiet=True)
            for root in map(Path, [*nltk.data.path, own]):
                if found := next(
                    (path for path in (root / "corpora/wordnet", root / "corpora/wordnet.zip") if path.exists()), None
                ):
                    return str(found)
    raise InputError(
        "This needs WordNet 3.0, which is not here and could not be downloaded. Install Debian's wordnet-base, "
        "run `python -m nltk.downloader wordnet`, or name a Princeton `dict` folder with --wordnet or WNSEARCHDIR."
    )


@cache
def lexicon(location: str) -> Lexicon:
    """Reading every synset takes a while, so the arrays are kept with the downloads."""
    source = Path(location, "data.noun") if Path(location).is_dir() else Path(location)
    path = download_folder("wordnet") / f"{digest(VERSION, location, source.stat().st_size)}.bin"
    with FileLock(f"{path}.lock"):
        stored = path.read_bytes() if path.exists() else b""
        if len(stored) > 4 and crc32(stored[4:]).to_bytes(4) == stored[:4]:
            return decode(stored[4:], Lexicon)
        built = _build(_reader(location))
        content = encode(built)
        write_atomically(path, crc32(content).to_bytes(4) + content)
        return built


def _reader(location: str) -> Any:
    import nltk
    from nltk.corpus.reader import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        """Needs neither `lexnames`, which Debian's copy lacks, nor a second WordNet to map this one to."""

        def open(self, file: str) -> Any:
            return (
                io.StringIO("".join(f"{i} file{i} 0\n" for i in range(45)))
                if file == "lexnames"
                else super().open(file)
            )

        def map_wn(self, *_: Any) -> None:
            return None

    nltk.data.path.append(
        str(Path(location).parent if location.endswith(".zip") else location)
    )  # NLTK reads only there
    with warnings.catch_warnings(action="ignore"):
        return Reader(f"{location}/wordnet/" if location.endswith(".zip") else location, None)


def _build(reader: Any) -> Lexicon:
    synsets = list(reader.all_synsets())
    numbers = {synset: number for number, synset in enumerate(synsets)}
    kinds = [synset.pos().replace("s", "a") for synset in synsets]  # a satellite is an adjective
    by_offset = {(pos, synset.offset()): numbers[synset] for pos, synset in zip(kinds, synsets, strict=True)}
    links = {
        name: Links.of(
            (numbers[other] for getter in getters for other in getattr(synset, getter)()) for synset in synsets
        )
        for name, getters in RELATIONS.items()
    }
    opposites = ((other.synset() for lemma in synset.lemmas() for other in lemma.antonyms()) for synset in synsets)
    links["antonyms"] = Links.of(map(numbers.__getitem__, each) for each in opposites)
    links["ancestors"] = Links.of(_closure(links["parents"], synset) for synset in range(len(synsets)))
    senses: dict[str, list[int]] = {}
    inflections: dict[str, list[str]] = {}
    for pos, name in zip(PARTS_OF_SPEECH, ("noun", "verb", "adj", "adv"), strict=True):
        # A line of an index ends in the offsets of its word's synsets, and its third field counts those.
        for word, _, count, *rest in _lines(reader, f"index.{name}"):
            senses[f"{word} {pos}"] = [by_offset[pos, int(offset)] for offset in rest[-int(count) :]]
        inflections |= {f"{word} {pos}": forms for word, *forms in _lines(reader, f"{name}.exc")}
    draft = Lexicon(
        senses=senses,
        lemmas=[" ".join(synset.lemma_names()).lower() for synset in synsets],
        definitions=[synset.definition() for synset in synsets],
        part_of_speech=np.array(list(map(PARTS_OF_SPEECH.index, kinds)), np.int8),
        links=links,
        inflections=inflections,
        endings={pos: reader.MORPHOLOGICAL_SUBSTITUTIONS[pos] for pos in PARTS_OF_SPEECH},
        content=np.zeros(0),
    )
    return replace(draft, content=draft.information_content(np.ones(len(synsets), int)))


def _lines(reader: Any, file: str) -> list[list[str]]:
    """The licence, whose lines start with a space, is left out."""
    return [line.split() for line in reader.raw(file).splitlines() if line[:1].strip()]


def _closure(links: Links, synset: int) -> set[int]:
    found = fresh = {synset}
    while fresh := links.beyond(fresh) - found:
        found = found | fresh
    return found
