"""Every table of a report. Each is a CSV file, and part of the result."""

from collections import Counter

import pandas as pd

from snc_search.analysis.resampling import Stability
from snc_search.corpus.corpus import Corpus
from snc_search.report.results import map_tables, theme_tables
from snc_search.report.results.review import Review

TABLES = (
    *("vertices", "edges", "communities", "documents", "terms", "records"),
    *("trends", "timeline", "groups", "group-phrases", "periods", "flows"),
)


def tables_of(review: Review, stability: Stability) -> dict[str, pd.DataFrame]:
    return {
        "vertices": map_tables.vertices_table(review),
        "edges": map_tables.edges_table(review, stability),
        "communities": map_tables.themes_table(review, stability),
        "documents": map_tables.documents_table(review),
        "terms": map_tables.terms_table(review),
        "records": records_table(review.corpus),
        "trends": theme_tables.trends_table(review),
        "timeline": theme_tables.timeline_table(review),
        "groups": theme_tables.groups_table(review),
        "group-phrases": theme_tables.group_phrases_table(review),
        "periods": theme_tables.periods_table(review),
        "flows": theme_tables.flows_table(review),
    }


def records_table(corpus: Corpus) -> pd.DataFrame:
    """As PRISMA counts them: for each source, the records read, those left out for each reason, and those kept."""
    reasons = [reason for reason, _ in Counter(each.reason for each in corpus.dropped).most_common()]
    rows = []
    for source in corpus.sources:
        dropped = Counter(each.reason for each in corpus.dropped_from(source))
        counts = [source.records, *(dropped[reason] for reason in reasons), source.records - dropped.total()]
        rows.append([source.file, source.database, *counts])
    return pd.DataFrame(rows, columns=["file", "database", "read", *reasons, "kept"])
