"""A methods paragraph, ready to paste."""

from importlib.metadata import version
from statistics import median

from snc_search.analysis.resampling import RESAMPLES
from snc_search.report.results.result import Result
from snc_search.study.definition.pipeline import Step, setting

CITATION = (
    "Ha, J., & Kim, D. Semantic Networks as Clues: A Theoretical Foundation and Process Optimization for "
    "Semantic Network Construction. arXiv:2608.01936."
)


def methods_paragraph(result: Result) -> str:
    assert result.evidence
    plan, trial, stability = result.plan, result.featured, result.evidence.stability
    figures, (extractor, selection, measure, detector) = trial.metrics, map(_named, trial.outcome.pipeline)
    drawn = {"grid": "all", "tpe": "a TPE sample of", "random": "a random sample of"}[plan.space.sampler]
    parts = f"RI = {figures['ri']:.3f}, Q = {figures['q']:.3f}"
    if "j" in figures:
        source = f"; {plan.gold_source}" if plan.gold_source else ""
        formula = (
            "J = hF1 × (1 + RI) / 2 × Q, where hF1 is the agreement of the extracted phrases with the gold keyphrases "
            f"({result.corpus.labelled:,} documents{source}),"
        )
        score = f"J = {figures['j']:.3f} (hF1 = {figures['hf1']:.3f}, {parts})"
    else:
        formula, score = (
            "(1 + RI) / 2 × Q, as there were too few gold keyphrases to score extraction, where",
            f"{figures['objective']:.3f} ({parts})",
        )
    which = "best pipeline" if trial.rank == 1 else f"pipeline ranked {trial.rank}"
    sentences = [
        f"We mapped {plan.documents:,} documents with snc-search {version('snc-search')} "
        f"(seed {plan.conditions.seed}), which follows ClueNetwork (Ha & Kim).",
        f"We compared {drawn} {plan.trials:,} pipelines of keyphrase extractor, edge measure and community detector by "
        f"{formula} RI is the network's gain in percolation threshold over {plan.conditions.null_models} "
        "degree-preserving null models, and Q is weighted modularity.",
        f"We applied {len(plan.conditions.rules)} thesaurus and stop-phrase rules." if plan.conditions.rules else "",
        f"The {which} used the extractor {extractor}, the vertex selection {selection}, "
        f"the edge measure {measure} and the detector {detector}, and scored {score}.",
        "That extractor is supervised, and every document was scored out of fold." if trial.supervised else "",
        f"Its network has {figures['vertices']} phrases, {figures['edges']} links "
        f"and {figures['communities']} communities.",
        f"The median link appeared in {median(stability.edges):.0%} of {RESAMPLES} resamples.",
    ]
    return " ".join(filter(None, sentences))


def _named(step: Step) -> str:
    settings = ", ".join(setting(key, value) for key, value in step.values)
    return f"“{step.name}” ({settings})" if settings else f"“{step.name}”"
