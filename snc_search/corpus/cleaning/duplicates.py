"""Keeping one record of each publication.

Records that share a key are sorted, and each is compared with a few neighbours only, so that the time stays
near-linear when thousands share a title or a DOI (the sorted neighbourhood method).
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from snc_search.corpus.cleaning.publications import Publication, is_same_publication
from snc_search.corpus.cleaning.record import Record
from snc_search.corpus.corpus import Dropped
from snc_search.corpus.filters import Filters

NEIGHBOURS = 3
KEY_LETTERS = 20
MUCH_LONGER = 1.25
MOST_VERSIONS = 10  # a title with more different abstracts is that of a series
Key = Callable[[Publication], Any]

# What to group by, and what to sort each group by. The surest evidence comes first.
PASSES: list[tuple[Key, Key]] = [
    (lambda each: each.record.doi or None, lambda each: (each.title, each.record.body)),
    (lambda each: each.title[:KEY_LETTERS], lambda each: (each.title, each.record.body[:200].lower())),
    (lambda each: each.title[:KEY_LETTERS], lambda each: (each.first_author[:1], each.record.year or 0, each.title)),
    (lambda each: each.title[-KEY_LETTERS:], lambda each: (each.title[::-1], each.record.body[:-200:-1].lower())),
    (lambda each: each.record.body[:100].lower() or None, lambda each: each.title),
]


def without_duplicates(records: list[Record], filters: Filters) -> tuple[list[Record], list[Dropped]]:
    """The fuller record of each publication stays, in the place of the first."""
    kept = {place: Publication(record) for place, record in enumerate(records) if record.is_publication}
    versions = Counter(title for title, _ in {(each.title, each.record.body) for each in kept.values()})
    for each in kept.values():
        each.has_telling_title &= versions[each.title] <= MOST_VERSIONS
    merged_into: dict[int, int] = {}
    for group_key, sort_key in PASSES:
        for group in _sorted_groups(kept, group_key, sort_key):
            distinct: list[int] = []
            for place in group:
                neighbours = reversed(distinct[-NEIGHBOURS:])
                twin = next((each for each in neighbours if is_same_publication(kept[each], kept[place])), None)
                if twin is None:
                    distinct.append(place)
                    continue
                fuller, other = sorted([twin, place], key=lambda each: (_fullness(kept[each].record), -each))[::-1]
                kept[fuller].record = _completed(kept[fuller].record, kept.pop(other).record, filters)
                merged_into[other] = distinct[distinct.index(twin, -NEIGHBOURS)] = fuller

    # Later merges come first, so that a chain of them ends at the record that stays.
    for place, fuller in reversed(merged_into.items()):
        merged_into[place] = merged_into.get(fuller, fuller)
    places = dict.fromkeys(merged_into.get(place, place) for place in range(len(records)))
    dropped = [
        records[place].dropped("duplicate records", kept[merged_into[place]].record) for place in sorted(merged_into)
    ]
    return [kept[place].record if place in kept else records[place] for place in places], dropped


def _sorted_groups(publications: dict[int, Publication], group_key: Key, sort_key: Key) -> Iterator[list[int]]:
    groups = defaultdict(list)
    for place, publication in publications.items():
        groups[group_key(publication)].append(place)
    for key, places in groups.items():
        if key is not None and len(places) > 1:
            yield sorted(places, key=lambda place: sort_key(publications[place]))


def _fullness(record: Record) -> tuple[bool, int, int]:
    return bool(record.body), len(record.keyphrases), len(record.body)


def _completed(record: Record, other: Record, filters: Filters) -> Record:
    """With the fuller of each value, and with the other's abstract if this one was cut short.

    Where they differ in year or type, one that the filters keep comes first, so that no paper is lost.
    """
    year = max(record.year, other.year, key=lambda each: (filters.keeps_year(each), bool(each)))
    counts = [each.citations for each in (record, other) if each.citations is not None]
    return replace(
        record,
        body=other.body if len(other.body) > MUCH_LONGER * len(record.body) else record.body,
        keyphrases=record.keyphrases or other.keyphrases,
        label=record.label or other.label,
        doi=record.doi or other.doi,
        authors=max(record.authors, other.authors, key=lambda names: (names.count(";"), len(names))),
        source=max(record.source, other.source, key=len),
        citations=max(counts, default=None),
        # RIS and BibTeX call anything in a journal an article.
        type=max(record.type, other.type, key=lambda each: (filters.keeps_type(each), bool(each), each != "Article")),
        date=max((each.date for each in (record, other) if each.year == year), key=len),
        retracted=record.retracted or other.retracted,
    )
