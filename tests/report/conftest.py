import pytest

import snc_search
from tests.report.browsing import FORMULA
from tests.support import planted_rows, write_rows


def paper(number, row):
    """Papers on travel are the latest."""
    return row | {
        "id": f"p{number}",
        "title": FORMULA if number == 0 else f"{row['text'].split('the ')[1].removesuffix(' and ')} in town {number}",
        "year": 2018 + number % 7 if row["label"] == "travel" else 2005 + number % 20,
        "authors": f"Author {number}, A.; Writer, B.",
        "source": "Invented Journal",
        "doi": f"10.5555/made-up#{number}",
        "citations": number,
        "retracted": number == 3,
    }


@pytest.fixture(scope="session")
def papers(tmp_path_factory):
    rows = [paper(*each) for each in enumerate(planted_rows())]
    return write_rows(tmp_path_factory.mktemp("papers") / "papers.jsonl", rows)


@pytest.fixture(scope="session")
def review(papers):
    options = {"extractors": "pretrained", "model": "words", "vertices": 24, "periods": "2", "progress": False}
    return snc_search.search(papers, **options, store=papers.parent / "store", out=papers.parent / "review")


@pytest.fixture(scope="session")
def clustered(papers):
    return snc_search.cluster(
        papers, k=3, method="tfidf", store=papers.parent / "store", out=papers.parent / "clusters"
    )
