"""From a corpus with years and groups to the tables and figures of a review."""

import re
import shutil
from dataclasses import replace
from itertools import count
from pathlib import Path

import pandas as pd
import pypdfium2
import pytest

import snc_search
from snc_search.analysis.themes.findings import findings_of
from snc_search.analysis.tidying import tidied
from snc_search.report.results.figure_files import FIGURES
from snc_search.report.results.methods_paragraph import methods_paragraph
from snc_search.report.results.tables import TABLES
from snc_search.study.definition.edits import Edits
from snc_search.study.execution.stages import Stages
from tests.support import SUBJECTS, planted_rows, write_rows

OPTIONS = {"model": "words", "detectors": "louvain", "vertices": 24, "null_models": 3, "progress": False}
OVER_TIME = {"trends", "timeline", "periods", "flows", "map-years"}
BY_GROUP = {"groups", "group-phrases", "map-groups"}


def dated_rows():
    """Heat and water run from 2011 to 2022, and travel only from 2019. Water is all in the group "coast"."""
    rows, turns = planted_rows(240), {subject: count() for subject in SUBJECTS}
    for number, row in enumerate(rows):
        subject, turn = row["label"], next(turns[row["label"]])
        year = 2019 + turn % 4 if subject == "travel" else 2011 + turn % 12
        region = "coast" if subject == "water" or turn % 5 == 0 else "inland"
        row |= {"id": f"d{number}", "year": year, "region": region, "citations": number, "subject": row.pop("label")}
    return rows


def searched(folder, corpus, **options):
    return snc_search.search(corpus, **OPTIONS | options, store=folder / "store", out=folder / "out")


def theme_of(result, subject):
    return result.documents.community[[row["subject"] == subject for row in dated_rows()]].mode()[0]


def written(result):
    return {path.stem for path in result.out.iterdir()}


@pytest.fixture(scope="module")
def review(tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    corpus = write_rows(folder / "dated.jsonl", dated_rows())
    return searched(folder, corpus, extractors="tfidf", groups="region", periods=[2015, 2019], width=85)


def test_a_late_theme_rises(review):
    themes = review.trends[review.trends.kind == "community"].set_index("community")
    assert themes.index[themes.direction == "rising"].tolist() == [theme_of(review, "travel")]
    timeline = review.tables["timeline"].query(f"community == {theme_of(review, 'travel')}")
    assert timeline.documents[timeline.time.str[-4:] < "2019"].tolist() == [0] * 4
    assert ((timeline.low <= timeline.share + 1e-9) & (timeline.share <= timeline.high)).all()


def test_a_late_theme_appears_in_the_flows(review):
    periods, flows = review.tables["periods"], review.tables["flows"]
    appearing = periods[periods.event.str.contains("appears")]
    assert appearing[["period", "home"]].to_numpy().tolist() == [["2019–2022", theme_of(review, "travel")]]
    assert periods.groupby("period").thin.first().tolist() == [True, True, False]
    homes = periods.set_index(["period", "community"]).home
    joined = {
        (each.period, homes[each.period, each.community], homes[each.next_period, each.next_community])
        for each in flows.itertuples()
    }
    lasting = theme_of(review, "heat"), theme_of(review, "water")
    assert joined == {(period, theme, theme) for period in ("2011–2014", "2015–2018") for theme in lasting}


def test_a_groups_theme_and_phrases_are_found(review):
    coast = review.groups.query("group == 'coast'").set_index("community")
    assert coast.index[coast.difference == "more"].tolist() == [theme_of(review, "water")]
    phrases = review.tables["group-phrases"].query("group == 'coast'").phrase
    assert len(phrases) >= 5
    assert all(phrase.split()[0] in " ".join(SUBJECTS["water"]) for phrase in phrases)
    assert review.summary["groups"]["p"] == 0.001


def test_every_table_and_figure_is_written_at_the_width_asked(review):
    assert written(review) >= {*TABLES, *OVER_TIME, *BY_GROUP, "strategic", "map-period-3", "methods", "references"}
    for path in review.out.glob("*.pdf"):
        assert pypdfium2.PdfDocument(path.read_bytes())[0].get_width() == pytest.approx(85 / 25.4 * 72), path.name


def test_the_manual_has_every_table_column_and_figure(review):
    page = (Path(__file__).parents[2] / "docs/review.md").read_text(encoding="utf-8")
    tables, figures = page.partition("## Tables")[2].split("## Figures")
    rows = [re.findall("`(.+?)`", line) for line in tables.splitlines() if line.startswith("| `")]
    assert {name: columns for name, *columns in rows} == {name: list(each) for name, each in review.tables.items()}
    assert set(re.findall("`(.+?)`", figures)) == {re.sub(r"\d$", "1", name) for name in FIGURES}


def test_the_methods_tell_of_time_and_groups(review):
    corpus, _, themes = methods_paragraph(review)
    assert "from 2011 to 2022" in corpus
    assert "Cochran–Armitage" in themes
    assert "2011–2014 (56 documents), 2015–2018 (56 documents) and 2019–2022 (128 documents)" in themes
    assert "The themes of 2011–2014 and 2015–2018 rest on fewer than 100 documents" in themes
    assert "fell into 2 groups" in themes


def test_cached_findings_follow_each_thing_that_they_depend_on(review, tmp_path):
    """One thing changes at a time, on a warm cache. The map has few vertices, so that some trends are off it."""

    def findings(rules=(), **changes):
        documents = review.corpus.documents
        own = [replace(each, **{name: change(each) for name, change in changes.items()}) for each in documents]
        corpus = replace(review.corpus, documents=tuple(own))
        conditions = replace(review.plan.conditions, vertices=9, edges=12, rules=rules)

        async def find(stages):
            outcome = await stages.evaluate(review.featured.outcome.pipeline)
            return await findings_of(await tidied(stages, outcome, Edits()), corpus, "")

        return workspace.start(
            lambda engine: engine.submit(find(Stages.of(engine, corpus, conditions))).result()
        ).follow(False)

    def phrases(found):
        return {each.name: each for each in found.trends if each.kind == "phrase"}

    with snc_search.Workspace(shutil.copytree(review.store, tmp_path / "store")) as workspace:
        first = findings()
        name, trend = next(
            each for each in phrases(first).items() if each[1].direction == "rising" and not each[1].on_map
        )
        for other in "One name", "Another":
            assert phrases(findings(((name, other),)))[other] == replace(trend, name=other)
        assert name not in phrases(findings(((name, ""),)))
        assert phrases(findings(year=lambda each: 4033 - each.year, date=lambda each: ""))[name].direction == "falling"
        assert findings(label=lambda each: each.label.upper()).groups.names == [
            each.upper() for each in first.groups.names
        ]
        # One author's series has one vote.
        by_one = findings(authors=lambda each: ("Example, A",) if name in each.text else ())
        assert name not in phrases(by_one) or phrases(by_one)[name].q > trend.q


@pytest.mark.parametrize(
    ("options", "message"),
    [({"periods": "soon"}, "takes a number"), ({"periods": 2030}, "run from 2011 to 2022"), ({"width": 5}, "--width")],
)
def test_bad_periods_and_widths_are_refused_before_the_search(tmp_path, options, message):
    with pytest.raises(snc_search.InputError, match=message):
        searched(tmp_path, pd.DataFrame(dated_rows()), **options)
    assert not list(tmp_path.iterdir())


def test_posts_go_by_week(tmp_path):
    rows = planted_rows(90)
    for number, row in enumerate(rows):
        row["date"] = f"2024-01-{25 + number % 7 if row.pop('label') == 'travel' else 1 + number % 31:02}"
    result = searched(tmp_path, pd.DataFrame(rows), extractors="tfidf", periods="2024-01-22")
    assert result.tables["periods"].period.unique().tolist() == ["2024-01-01 to 2024-01-15", "2024-01-22 to 2024-01-29"]
    assert result.trends.query("kind == 'community'").direction.iloc[0] == "rising"
    assert "map-years" not in written(result)
    assert "ranked weeks" in methods_paragraph(result)[2]


@pytest.fixture(scope="module")
def from_keywords(tmp_path_factory):
    """A table with nothing but keywords."""
    folder, texts = tmp_path_factory.mktemp("keywords"), [row["text"] for row in planted_rows(90)]
    cells = ["; ".join(each for own in SUBJECTS.values() for each in own if each in text) for text in texts]
    pd.DataFrame({"id": range(90), "Author Keywords": cells}).to_csv(folder / "keywords.csv", index=False)
    return searched(folder, folder / "keywords.csv", from_keywords=True)


def test_keywords_alone_give_a_map_without_hf1(from_keywords):
    assert sorted(map(sorted, from_keywords.communities.values())) == sorted(map(sorted, SUBJECTS.values()))
    assert from_keywords.trials[["hf1", "j"]].isna().all(axis=None)
    methods = " ".join(methods_paragraph(from_keywords))
    assert "none was extracted" in methods
    assert not [word for word in ("hF1", "spaCy", "Too few", "ranked by", "compared") if word in methods]


def test_without_years_groups_or_citations_no_file_is_empty(from_keywords):
    assert not written(from_keywords) & (OVER_TIME | BY_GROUP)
    empty = [path.name for path in from_keywords.out.glob("*.csv") if pd.read_csv(path).empty]
    assert empty == ["dropped.csv"]  # which every search writes
    assert from_keywords.trends.empty
    assert from_keywords.themes[["median_year", "citations"]].isna().all(axis=None)
    assert not [word for word in ("trend", "period", "groups") if word in methods_paragraph(from_keywords)[2]]
