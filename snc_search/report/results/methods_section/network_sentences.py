"""How pipelines were compared, and how the chosen one built its network, and what the user then changed."""

from collections.abc import Iterator
from importlib.metadata import version

from snc_search.methods import STAGES
from snc_search.report.results.methods_section.corpus_sentences import keywords_in_words
from snc_search.report.results.methods_section.references import Citations
from snc_search.report.results.methods_section.wording import defined, listed
from snc_search.report.results.result import Result
from snc_search.report.terminal.console import counted
from snc_search.study.definition.objective import FULL, SIGNIFICANT_SHARE, SINGLE_SHARE, SUPPORTED, objective_of
from snc_search.weighting.support import ALPHA

STAGE_NAMES = {
    "extractor": "keyphrase extractor",
    "selection": "vertex selection",
    "measure": "link measure",
    "detector": "community detector",
}
CONSTRAINTS = {
    SUPPORTED: f"had {SIGNIFICANT_SHARE:.0%} or more of their links beyond chance (hypergeometric p < {ALPHA}) "
    f"with at most {SINGLE_SHARE:.0%} resting on one document",
    FULL: "were connected and of the full size",
}


def network_sentences(result: Result, cite: Citations) -> Iterator[str]:
    yield (
        f"We built a co-word network with snc-search {version('snc-search')} (seed {result.plan.conditions.seed}), "
        f"which follows ClueNetwork ({cite('ha2026')})."
    )
    yield from _comparison(result, cite)
    yield from _objective(result, cite)
    yield from _choice(result)
    yield from _pipeline(result, cite)
    yield from _edits(result)


def _comparison(result: Result, cite: Citations) -> Iterator[str]:
    """Only a stage in which two methods or settings ran was compared."""
    ran = [each.outcome.pipeline for each in result.standings if each.outcome.state in ("complete", "rejected")]
    varied = []
    for stage in STAGES:
        steps = [getattr(each, stage) for each in ran]
        if len(set(map(str, steps))) > 1:
            names = list(dict.fromkeys(step.name for step in steps))
            methods = ", ".join(sorted(names)) if len(names) > 1 else f"settings of {names[0]}"
            varied.append(f"the {STAGE_NAMES[stage]} ({methods})")
    if not varied:
        return
    yield f"With Optuna ({cite('akiba2019')}) we compared {len(ran):,} pipelines, which differed in {listed(varied)}."
    if result.plan.space.sampler == "tpe":
        yield f"They were drawn by a tree-structured Parzen estimator ({cite('bergstra2011')})."
    elif result.plan.space.sampler == "random":
        yield "They were drawn at random."
    if rejected := result.states["rejected"]:
        yield f"We rejected {rejected:,} whose weights did not tell phrases that co-occur from those that do not."


def _objective(result: Result, cite: Citations) -> Iterator[str]:
    figures, nulls = (
        result.unedited.metrics,
        counted(result.plan.conditions.null_models, "degree-preserving null model"),
    )
    structure = (
        f"RI is the network's gain in percolation threshold under random removal of vertices, against {nulls}, "
        f"and Q is weighted modularity ({cite('newman2004')})."
    )
    if "j" in figures:
        yield (
            f"A pipeline's score was J = {objective_of(figures).formula}. Here hF1 is the agreement of the extracted "
            f"phrases with {keywords_in_words(result)}, as the harmonic mean of F1 on whole phrases and on their words "
            f"in the {counted(result.corpus.labelled, 'document')} with keywords; {structure}"
        )
    else:
        cause = "" if result.plan.conditions.from_keywords else "Too few documents had keywords to score extraction. "
        yield f"{cause}A pipeline's score was {objective_of(figures).formula}, where {structure}"


def _choice(result: Result) -> Iterator[str]:
    assert result.evidence
    trial, has_rivals = result.unedited, result.states["complete"] > 1
    if has_rivals and (constraints := result.plan.space.constraints):
        yield f"Networks ranked first if they {', and '.join(CONSTRAINTS[each] for each in constraints)}."
    figures = trial.metrics
    parts = f"RI = {figures['ri']:.3f}, Q = {figures['q']:.3f}"
    score = f"{figures['objective']:.3f} ({parts})"
    if "j" in figures:
        score = f"J = {figures['j']:.3f} (hF1 = {figures['hf1']:.3f}, {parts})"
    which = f"We report the pipeline ranked {trial.rank}, which" if trial.rank > 1 else "The best pipeline"
    yield f"{which if has_rivals else 'Our pipeline'} scored {score}."
    if equals := sum(each.metrics.get("objective") == figures["objective"] for each in result.standings) - 1:
        yield f"It shared that score with {counted(equals, 'other pipeline')}."
    if trial.shortfall:
        yield f"Its network {trial.shortfall}."
    if trial.rank == 1 and (tied := sum(each.tied for each in result.evidence.contenders[1:])):
        yield f"It was tied, within resampling noise, with {counted(tied, 'other network')}."


def _pipeline(result: Result, cite: Citations) -> Iterator[str]:
    trial, figures = result.unedited, result.unedited.metrics
    extractor, selection, measure, detector = trial.outcome.pipeline
    if not result.plan.conditions.from_keywords:
        yield f"Each document's phrases were ranked by {defined(extractor, cite)}."
    if trial.supervised:
        yield "That extractor learns from the same keywords that score it, so every document was scored out of fold."
    yield f"We chose {figures['vertices']:,} phrases as vertices by {defined(selection, cite)}."
    if result.subject:
        yield f"We left out {listed(f'“{each}”' for each in result.subject)} as the subject of the whole corpus."
    yield f"Links were weighted by {defined(measure, cite)}."
    yield (
        "The network was pruned to its maximum spanning forest and the heaviest other links, "
        f"{figures['edges']:,} in all."
    )
    if result.plan.typed_edges:
        yield f"Each link's kind was named through WordNet ({cite('elsaid2015')})."
    yield f"We found {counted(figures['communities'], 'theme')} with {defined(detector, cite)}."


def _edits(result: Result) -> Iterator[str]:
    edits, figures = result.applied_edits, result.featured.metrics
    if edits.in_words:
        yield f"After reading the map, we {edits.in_words}."
    if edits.changes_network:
        yield (
            f"Links and themes were then computed again: the edited map has {figures['vertices']:,} phrases, "
            f"{figures['edges']:,} links and {counted(figures['communities'], 'theme')}, with RI = {figures['ri']:.3f} "
            f"and Q = {figures['q']:.3f}. Each resample's map got the same edits."
        )
