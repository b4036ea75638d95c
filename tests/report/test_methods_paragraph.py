"""The methods section says what was done, and cites what it names."""

import re
from dataclasses import replace

import bibtexparser
import pytest
from markdown_it import MarkdownIt

import snc_search
from snc_search.analysis.chance import Chance
from snc_search.corpus.corpus import Dropped, Source
from snc_search.methods import BUILT_IN, Method
from snc_search.report.results.methods_paragraph import command, methods_markdown, methods_paragraph, references
from snc_search.report.results.methods_section.references import Citations, works
from snc_search.report.results.methods_section.wording import defined, definitions
from snc_search.study.definition.pipeline import Step
from snc_search.text.language import Language
from tests.support import planted_rows


def told(result, corpus=None, plan=None, conditions=None, **changes):
    """The methods of a result that differs in these fields."""
    plan = replace(result.plan, conditions=replace(result.plan.conditions, **conditions or {}), **plan or {})
    return " ".join(
        methods_paragraph(replace(result, corpus=replace(result.corpus, **corpus or {}), plan=plan, **changes))
    )


def test_it_gives_the_searchs_own_figures(finished):
    corpus, network, themes = methods_paragraph(finished)
    best = finished.best
    assert "We read 60 records from “cities.jsonl”" in corpus
    assert "8 pipelines, which differed in the keyphrase extractor (singlerank, tf), the link measure" in network
    assert f"J = {best.j:.3f} (hF1 = {best.hf1:.3f}, RI = {best.ri:.3f}, Q = {best.q:.3f})" in network
    assert f"maximum spanning forest and the heaviest other links, {best.edges} in all" in network
    assert f"from {finished.themes.stability.min():.2f} to {finished.themes.stability.max():.2f}" in themes
    assert "TF-IDF vector" in themes


def test_the_references_are_the_works_cited(finished):
    cited = set(re.findall(r"\(([^()]+?)(?: et al\.| & \w+)?, (\d{4})[;)]", told(finished)))
    assert len(cited) > 8
    assert {re.match(r"([^,]+),.*?\((\d{4})\)", each).groups() for each in references(finished)} == cited
    entries = bibtexparser.parse_string((finished.out / "references.bib").read_text(encoding="utf-8")).entries
    assert {(each["author"].partition(",")[0], each["year"]) for each in entries} == cited
    assert methods_paragraph(finished)[1] in (finished.out / "methods.md").read_text(encoding="utf-8")


def test_a_work_in_each_form():
    work = works()["hennig2007"]
    assert work.citation == "Hennig, 2007"
    assert work.reference == (
        "Hennig, C. (2007). Cluster-wise assessment of cluster stability. "
        "Computational Statistics & Data Analysis, 52, 258–271. https://doi.org/10.1016/j.csda.2006.11.025"
    )
    assert "Statistics \\& Data Analysis},\n  volume = {52},\n  pages = {258--271}" in work.bibtex("key")


def test_every_method_is_defined():
    assert {stage: set(names) for stage, names in definitions().items()} == {
        stage: set(names) - {"keywords"} for stage, names in BUILT_IN.items()
    }
    sources = {key for stage in definitions().values() for _, _, *keys in stage.values() for key in keys}
    assert sources <= set(works())


def test_a_models_folders_are_not_told():
    step = Step("extractor", "keybert", (("model", "/home/someone/my-model"),))
    assert defined(step, Citations()).startswith("KeyBERT (Grootendorst, 2020; model=my-model), which")


def test_a_plug_in_is_described_in_its_own_words():
    def first(text):
        """The earliest noun phrases."""

    class PlugIn(Step):
        method = Method(first, release="1.2")

    words = defined(PlugIn("extractor", "first", (("n", 3),)), Citations())
    assert words == "the extractor “first” (version 1.2; n=3; The earliest noun phrases)"


def test_databases_and_exclusions_are_counted(finished):
    sources = Source("a.csv", "Scopus", 30), Source("b.csv", "Scopus", 20), Source("c.txt", "Web of Science", 13)
    dropped = tuple(Dropped("", "", "c.txt", reason) for reason in ("no year", *["duplicate records"] * 2))
    corpus = {"sources": sources, "dropped": dropped, "filters": "years from 2015", "text_parts": "title and abstract"}
    methods = told(finished, corpus)
    assert "63 records from Scopus (50) and Web of Science (13)" in methods
    assert "We excluded 3 records (duplicate records, 2; no year, 1)" in methods
    assert all(words in methods for words in ("years from 2015", "title and abstract", "with the author keywords"))
    assert "author keywords," not in told(finished, corpus, plan={"command": ("run", "--gold", "labels.csv")})
    assert "documents (index terms)" in told(finished, corpus | {"gold_source": "index terms"})


def test_a_search_that_kept_no_sources_or_command_still_has_methods(finished):
    assert told(finished, {"sources": (), "text_parts": ""}).startswith("The corpus has 60 documents")
    assert command(replace(finished, plan=replace(finished.plan, command=()))) == ""


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"conditions": {"language": Language("de")}}, "The German text was tokenised with spaCy"),
        ({"conditions": {"language": Language("de", "/home/someone/de_own")}}, "tagged with de_own in spaCy"),
        ({"conditions": {"model": "sentence-transformers/a-model"}}, "by a-model (Reimers & Gurevych, 2019)"),
        ({"corpus": {"text_parts": "paragraphs of the files"}}, "consist of paragraphs of the files"),
        ({"chance": Chance(0.5, 0.1, 1.02, 0.4)}, "should not be read as findings"),
    ],
)
def test_it_tells_what_differs(finished, changes, words):
    assert words in told(finished, **changes)
    assert words not in told(finished)


def test_samplers_constraints_and_other_ranks(finished):
    space = replace(finished.plan.space, sampler="tpe", require_full=False, require_supported=False)
    methods = told(finished, plan={"space": space}, featured=finished.standings[2])
    assert "Parzen estimator (Bergstra et al., 2011)" in methods
    assert "pipeline ranked 3" in methods
    assert "ranked first if" in told(finished)
    assert "ranked first if" not in methods


def test_one_extractor_is_not_compared_and_idle_rules_are_not_counted(tmp_path):
    options = {"model": "words", "vertices": 12, "null_models": 2, "store": tmp_path, "out": tmp_path / "out"}
    texts = [row["text"] for row in planted_rows(60)]
    result = snc_search.search(texts, stop_phrases=["asphalt", "zeppelin"], **options, progress=False)
    methods = told(result)
    assert "3 pipelines, which differed in the community detector (cnm, leiden, louvain)." in methods
    assert "We applied 1 rule of" in methods
    assert "Too few documents had keywords" in methods
    assert "hF1" not in methods
    assert "Repeating" not in methods_markdown(result)


def test_a_files_name_stays_text_in_markdown(finished):
    name = "<b>_a_*b*[c](d)&amp;`e`.csv"
    result = replace(finished, corpus=replace(finished.corpus, sources=(Source(name, "", 60),)))
    (part,) = MarkdownIt().parse(methods_markdown(result))[4].children
    assert name in part.content
