"""From all the records that were read to the documents that stay."""

from dataclasses import replace

from snc_search.corpus import limits
from snc_search.corpus.cleaning.boilerplate import without_boilerplate
from snc_search.corpus.cleaning.duplicates import without_duplicates
from snc_search.corpus.cleaning.other_languages import in_language
from snc_search.corpus.cleaning.record import Record
from snc_search.corpus.cleaning.retractions import is_retraction_notice
from snc_search.corpus.corpus import Document, Dropped
from snc_search.corpus.filters import Filters
from snc_search.corpus.inspection import ReadingCounts
from snc_search.corpus.windows import in_windows, natural_window


def documents_of(
    records: list[Record], filters: Filters, window: str | None, language: str, counts: ReadingCounts
) -> tuple[tuple[Document, ...], tuple[Dropped, ...]]:
    """Filters come after duplicates are merged, since one copy may have the year or the keywords that another lacks."""
    counts.records = len(records)
    counts.with_abstract = sum(record.has_abstract for record in records)
    counts.with_keywords = sum(bool(record.keyphrases) for record in records)
    filters.check(records)

    records = [each if each.id else replace(each, id=str(number)) for number, each in enumerate(records, 1)]
    empty = []
    if not filters.needs_keywords:
        empty = [each.dropped("no text") for each in records if not (each.body or each.title)]
        records = [each for each in records if each.body or each.title]
    kept, duplicates = without_duplicates(records, filters)
    kept, unwanted = filters.apply(kept)
    kept = without_boilerplate(kept, counts.cleaned)
    counts.window = window or ("document" if filters.needs_keywords else natural_window(kept))
    if counts.window == "document":
        kept, foreign = in_language(kept, language, counts.cleaned, counts.noted)
        units = kept
    else:
        units, kept, foreign = _in_units(kept, language, counts)

    documents = tuple(each.document() for each in units)
    counts.noted["retracted papers, kept"] += sum(each.retracted for each in kept)
    counts.noted["retraction notices, kept"] += sum(is_retraction_notice(each.title, each.type) for each in kept)
    counts.noted["repeated texts, kept"] += len(documents) - len({document.text for document in documents})
    return documents, (*empty, *duplicates, *unwanted, *foreign)


def _in_units(
    records: list[Record], language: str, counts: ReadingCounts
) -> tuple[list[Record], list[Record], list[Dropped]]:
    """The units that stay, their records, and the records that have none left in the language."""
    counts.noted["keywords of whole texts, not used for their parts"] += sum(bool(each.keyphrases) for each in records)
    units = list(in_windows(records, counts.window))
    limits.refuse_past(limits.DOCUMENTS, len(units), f"{counts.window}s", "The corpus", "Use a larger --window.")
    units, foreign = in_language(units, language, counts.cleaned, counts.noted)
    counts.cleaned[f"{counts.window}s in another language removed"] += len(foreign)
    reasons = {_whole(each): each.reason for each in foreign}
    for unit in units:
        reasons.pop(_whole(unit), None)
    dropped = [each.dropped(reasons[each.file, each.id]) for each in records if (each.file, each.id) in reasons]
    return units, [each for each in records if (each.file, each.id) not in reasons], dropped


def _whole(unit: Record | Dropped) -> tuple[str, str]:
    """The file and id of the record that it is a part of."""
    return unit.file, unit.id.rpartition("#")[0]
