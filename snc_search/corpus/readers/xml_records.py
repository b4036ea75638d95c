"""EndNote XML and PubMed XML."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from snc_search.corpus import limits
from snc_search.corpus.readers.table import Table
from snc_search.errors import InputError

ENDNOTE = {
    "id": "rec-number",
    "title": "titles/title",
    "abstract": "abstract",
    "keywords": "keywords/keyword",
    "authors": "contributors/authors/author",
    "journal": "periodical/full-title",
    "secondary title": "titles/secondary-title",
    "year": "dates/year",
    "date": "dates/pub-dates/date",
    "doi": "electronic-resource-num",
    "url": "urls/related-urls/url",
    "notes": "notes",
    "type": "ref-type",
}
PUBMED = {
    "id": "*/PMID",
    "title": ".//ArticleTitle",
    "article title": "BookDocument/Book/BookTitle",
    "abstract": ".//Abstract/AbstractText",
    "keywords": ".//KeywordList[@Owner='NOTNLM']/Keyword",  # other owners are indexers
    "mesh": ".//MeshHeading/DescriptorName",
    "authors": ".//AuthorList/Author",
    "journal": ".//Journal/Title",
    "year": ".//PubDate/Year",
    "date": ".//PubDate/MedlineDate",
    "month": ".//PubDate/Month",
    "day": ".//PubDate/Day",
    "doi": "*/ArticleIdList/ArticleId[@IdType='doi']",
    "lid": ".//ELocationID[@EIdType='doi']",
    "type": ".//PublicationType",
}
# Each format with a pattern for its opening, the tags of its records, and the path to each field.
FORMATS = {
    "EndNote XML": (r"<records>\s*<record>", {"record"}, ENDNOTE),
    "PubMed XML": (r"<Pubmed(?:Book)?Article\b", {"PubmedArticle", "PubmedBookArticle"}, PUBMED),
}
BLOCK = 100_000
_NOT_ALLOWED = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")  # EndNote writes these all the same


def read_xml(text: str) -> Table:
    for format, (opening, tags, paths) in FORMATS.items():
        if re.search(opening, text[:20_000]):
            records = (
                {name: "\n".join(map(_text_of, record.iterfind(path))) for name, path in paths.items()}
                for record in _elements(text.lstrip(), tags)
            )
            return Table.of_records(format, records)
    root = re.search(r"<([\w:-]+)", text)
    raise InputError(
        f"It is XML (<{root[1][:50] if root else ''}>), of which only EndNote's and PubMed's is read. "
        "Export the records as CSV or RIS."
    )


def _elements(text: str, tags: set[str]) -> Iterator[Element]:
    """Each element with one of these tags, which is forgotten once it has been read."""
    parser: XMLPullParser = XMLPullParser(["start", "end"])
    depth = 0
    try:
        for start in range(0, len(text), BLOCK):
            parser.feed(_NOT_ALLOWED.sub(" ", text[start : start + BLOCK]))
            for event, element in parser.read_events():  # type: ignore[misc]
                depth += 1 if event == "start" else -1
                limits.check_nesting(depth)
                if event == "end" and isinstance(element, Element) and element.tag in tags:
                    yield element
                    element.clear()
        parser.close()
    except ParseError as error:
        raise InputError(f"It is not valid XML: {error}. Export it again.") from None


def _text_of(element: Element) -> str:
    if element.tag == "Author":
        return ", ".join(filter(None, map(element.findtext, ("LastName", "ForeName", "CollectiveName"))))
    if element.tag == "ref-type":
        return element.get("name", "")
    return " ".join("".join(element.itertext()).split())
