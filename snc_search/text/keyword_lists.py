"""Authors' keywords as a text in which each is one token and one sentence, so that none is found within another."""

import re
from collections import Counter

import numpy as np

from snc_search.corpus.corpus import Document
from snc_search.text.parsing import Parse

KEYWORD = "KEYWORD"
_TOKENS = re.compile(r"(?P<keyword>[^; ][^;]*?)(?: (\()([\w-]{2,10})(\)))?(?=;|$)")


def keyword_lists(documents: tuple[Document, ...]) -> list[str]:
    """Each document's keywords. Databases capitalise at will, so a word takes the case that it has in the texts."""
    uses = Counter(word for each in documents for word in re.findall(r"(?<=[a-z,] )\w+", each.text))
    usual = {word.lower(): word for word, _ in reversed(uses.most_common())}

    def cased(word: re.Match[str]) -> str:
        is_acronym = len(word[0]) < 6 and not word[0][1:].islower()
        return usual.get(word[0].lower(), word[0] if is_acronym else word[0].lower())

    return [
        "; ".join(re.sub(r"\w+", cased, keyword.replace(";", ",")) for keyword in each.keyphrases) for each in documents
    ]


def parse_keywords(lists: list[str]) -> list[Parse]:
    return list(map(_parse, lists))


def _parse(keywords: str) -> Parse:
    """An acronym in brackets after a keyword has tokens of its own, and so defines it as in any text."""
    found = [
        (match.start(part), match[part], part == 1)
        for match in _TOKENS.finditer(keywords)
        for part in range(1, 5)
        if match[part]
    ]
    starts, words, opens = zip(*found, strict=True) if found else ((), (), ())
    return Parse(
        words="\n".join(words),
        pos=" ".join(["NOUN"] * len(words)),
        tags=" ".join([KEYWORD] * len(words)),
        relations=" ".join(["dep"] * len(words)),
        entities=" ".join(["-"] * len(words)),
        to_head=np.zeros(len(words), np.int32),
        characters=np.array(starts, np.int32),
        opens_sentence=np.array(opens, bool),
        chunks=np.zeros((0, 2), np.int32),
    )
