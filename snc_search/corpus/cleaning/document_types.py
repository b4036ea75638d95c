"""Document types, under the many names and codes that databases give them."""

from functools import lru_cache

from snc_search.corpus.readers.table import plain_name

# The codes of RIS, BibTeX, Zotero, CSL and Web of Science, which are shown under the usual name.
_CODES = {
    "Article": "article jour jfull ejour journalarticle article-journal journal-article j",
    "Conference paper": "conf cpaper inproceedings conference conferencepaper paper-conference proceedings-article c",
    "Book chapter": "chap echap incollection inbook booksection chapter book-chapter",
    "Book": "book ebook edbook b",
    "Thesis": "thes phdthesis mastersthesis",
    "Report": "rprt techreport",
    "Magazine article": "mgzn magazinearticle article-magazine",
    "Newspaper article": "news newspaperarticle article-newspaper",
    "Web page": "elec web webpage online",
    "Abstract": "abst",
    "Patent": "pat",
    "Serial": "ser",
    "Unpublished": "unpb",
    "Other": "gen misc",
}
# Other names, which stay as they were written and match the usual one.
_SYNONYMS = {
    "article": [
        *("journal article", "journal articles", "article in press", "research article", "peer reviewed journal"),
        *("ieee journals", "ieee early access articles"),
    ],
    "conference paper": [
        *("proceedings paper", "proceeding", "conference proceedings", "conference proceedings article"),
        "ieee conferences",
    ],
    "book chapter": ["book section"],
    "review": ["review article"],
    "editorial": ["editorial material"],
    "erratum": ["correction", "published erratum"],
    "thesis": ["dissertation"],
}
_NAME_OF_CODE = {code: name for name, codes in _CODES.items() for code in codes.split()}
_USUAL_NAME = {other: name for name, others in _SYNONYMS.items() for other in others}


def type_names(written: str) -> list[str]:
    """The types in a cell such as "Article; Early Access", with each code as its usual name."""
    parts = filter(None, (" ".join(part.split()) for part in written.split(";")))
    return list(dict.fromkeys(_NAME_OF_CODE.get(part.lower(), part) for part in parts))


@lru_cache(maxsize=10_000)
def type_keys(written: str) -> frozenset[str]:
    """The types in a cell, in the form in which they are compared. Ovid parts them with commas."""
    names = map(plain_name, type_names(written.replace(",", ";")))
    return frozenset(_USUAL_NAME.get(name, name) for name in names)
