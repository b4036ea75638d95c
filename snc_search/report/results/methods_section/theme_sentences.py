"""How documents got their themes, how firm those are, and how they were followed over time and by group."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from snc_search.analysis.resampling import FIRMNESS, RESAMPLES, firmness
from snc_search.analysis.themes import strategy
from snc_search.analysis.themes.assignment import placing_model
from snc_search.analysis.themes.calendar import Calendar
from snc_search.analysis.themes.groups import OTHERS, PERMUTATIONS, GroupComparison
from snc_search.analysis.themes.periods import SAME_THEME, THIN, Evolution
from snc_search.report.results.methods_section.references import Citations
from snc_search.report.results.methods_section.wording import listed
from snc_search.report.results.result import Result
from snc_search.report.terminal.console import counted
from snc_search.text.language import ONNX_MINILM
from snc_search.text.neural.onnx_minilm import MOST_PASSAGES, PASSAGE_WORDS
from snc_search.text.word_vectors import WORDS
from snc_search.weighting.support import ALPHA


def theme_sentences(result: Result, cite: Citations) -> Iterator[str]:
    assert result.review
    findings = result.review.findings
    yield from _assignment(result, cite)
    yield from _stability(result, cite)
    yield from _chance(result)
    yield (
        f"The strategic diagram shows each theme's centrality and density ({cite('callon1991')}), which sum the "
        "equivalence index of its phrases with those of other themes and with each other, with intervals from "
        f"{strategy.RESAMPLES} bootstrap samples of the documents."
    )
    if findings.calendar:
        yield from _trends(findings.calendar, cite)
    if findings.evolution:
        yield from _periods(findings.evolution)
    if findings.groups:
        yield from _groups(findings.groups, cite)


def _assignment(result: Result, cite: Citations) -> Iterator[str]:
    assert result.assignment
    model = placing_model(result.plan.conditions, result.featured.outcome.pipeline)
    source = f" ({cite('reimers2019')})" if model.startswith("sentence-transformers/") else ""
    vectors = "its TF-IDF vector" if model == WORDS else f"its embedding by {Path(model).name}{source}"
    if model == ONNX_MINILM:
        passages = f"1 to {MOST_PASSAGES} passages of {PASSAGE_WORDS} content words"
        vectors = f"its TF-IDF vector and the embedding of {passages} by {Path(model).name} ({cite('reimers2019')})"
    yield (
        f"Each document, represented by {vectors}, was assigned to the theme with the nearest centroid, "
        "a centroid starting as the mean of the documents that mention the theme's phrases."
    )
    if outliers := result.assignment.without_theme:
        yield f"We left {outliers:,} without a theme, for mentioning no phrase of the network and resembling no theme."


def _stability(result: Result, cite: Citations) -> Iterator[str]:
    assert result.evidence
    stability = result.evidence.stability
    verdicts = Counter(map(firmness, stability.themes))
    yield f"We rebuilt the network and its themes on {RESAMPLES} resamples, each without a fifth of the documents."
    counts = ", ".join(f"{verdicts[word]} {word}" for word in FIRMNESS if verdicts[word])
    bounds = f", and counts as solid from {FIRMNESS['solid']} and fair from {FIRMNESS['fair']}"
    bounds, counts = (bounds, f" ({counts})") if result.has_themes else ("", "")
    yield (
        "A theme's stability is the mean Jaccard overlap of its documents with those of the nearest theme in a "
        f"resample ({cite('hennig2007')}){bounds}. It ranged from {stability.themes.min():.2f} to "
        f"{stability.themes.max():.2f}{counts}, and the median link recurred in {median(stability.edges):.0%} of the "
        "resamples."
    )


def _chance(result: Result) -> Iterator[str]:
    if not result.chance:
        return
    yield (
        f"With its phrases shuffled among the documents, the network had Q = {result.chance.q:.3f} and "
        f"RI = {result.chance.ri:.3f}."
    )
    yield (
        f"In held-out documents, two phrases of one theme co-occurred {result.chance.lift:.2f} times as often as the "
        f"network's phrases did in general (z = {result.chance.z:.1f})."
    )
    if not result.has_themes:
        yield "That is not clearly beyond chance, so the themes should not be read as findings."


def _trends(calendar: Calendar, cite: Citations) -> Iterator[str]:
    yield (
        f"Themes' shares of the documents over time have 95% Wilson intervals ({cite('wilson1927')}). "
        "We tested the share of each theme, and of each key phrase on or off the network, for a trend over the ranked "
        f"{calendar.unit}s with the Cochran–Armitage test ({cite('armitage1955')}), counting near copies once and, "
        "for phrases, allowing for the number that each document mentions. The false discovery rate was held at "
        f"{ALPHA:.0%} ({cite('benjamini1995')}), half for themes and half for phrases."
    )


def _periods(evolution: Evolution) -> Iterator[str]:
    periods = evolution.periods
    sizes = listed(f"{each.name} ({counted(len(each.rows), 'document')})" for each in periods)
    yield f"We applied the same pipeline to each of the periods {sizes}, with fewer vertices for a small one."
    if sum(bool(each.outcome) for each in periods) > 1:
        yield (
            "Themes of successive periods were linked where half of the smaller one's phrases were in both, or where "
            f"they shared a phrase, one was the other's nearest, and their centroids' cosine was {SAME_THEME} or more."
        )
    if thin := [each.name for each in periods if each.is_thin and each.outcome]:
        yield f"The themes of {listed(thin)} rest on fewer than {THIN} documents, and are tentative."
    if unmapped := [each.name for each in periods if not each.outcome]:
        yield f"There was too little for a network in {listed(unmapped)}."


def _groups(groups: GroupComparison, cite: Citations) -> Iterator[str]:
    names = listed("the smaller ones pooled" if each == OTHERS else f"“{each}”" for each in groups.names)
    yield f"The documents fell into {len(groups.names)} groups: {names}."
    yield (
        f"We compared their themes by a chi-square test with {PERMUTATIONS} "
        f"permutations (p = {groups.p:.3f}, Cramér's V = {groups.cramers_v:.2f}), and tested each theme and key phrase "
        f"in each group by Fisher's exact test, at a false discovery rate of {ALPHA:.0%} ({cite('benjamini1995')})."
    )
