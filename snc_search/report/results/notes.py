"""What a reader of the scores has to know."""

from collections.abc import Iterator

from snc_search.corpus.corpus import Corpus
from snc_search.study.definition.edits import Edits
from snc_search.study.definition.plan import FEWEST_LABELLED, Plan
from snc_search.study.standings import Trial

NO_THEMES = (
    "No themes beyond chance: in documents that the map has not seen, phrases that share a theme here do not clearly "
    "meet more often than any others. The corpus may be too small, or have no distinct subjects. Do not read the map's "
    "groups as findings."
)
NO_GROUPS = "Groups are not compared: that takes two groups with two documents or more in each."


def notes(plan: Plan, corpus: Corpus, standings: list[Trial]) -> Iterator[str]:
    best = standings[0].metrics
    advice = f"To do better, give {FEWEST_LABELLED} or more documents keyphrases (`snc-search label`, or --keywords)."
    if "objective" not in best:
        return
    if plan.conditions.from_keywords:
        yield "The phrases are the keywords themselves, so there is no hF1 or J: ranked by (1 + RI) / 2 × Q."
    elif "j" not in best:
        cause = f"{corpus.labelled or 'No'} documents have keyphrases"
        yield f"{cause}, so there is no hF1 or J: ranked by (1 + RI) / 2 × Q. {advice}"
    elif not any(trial.metrics.get("hf1") for trial in standings):
        yield "No extractor found any gold keyphrase, so J is 0 and RI and Q decide. See `snc-search inspect`."
    elif corpus.labelled < FEWEST_LABELLED:
        yield f"hF1 and J rest on only {corpus.labelled} labelled documents. {advice}"
    if "j" in best and corpus.gold_source:
        yield f"Gold keyphrases behind hF1 and J: {corpus.gold_source}."
    for name in sorted(
        {each.outcome.pipeline.extractor.name for each in standings if each.supervised and each.outcome.extraction}
    ):
        yield f"{name} is supervised: it learns from the gold keyphrases, and is scored out of fold."
    if not (plan.conditions.language.trained or plan.conditions.use_gold or plan.conditions.from_keywords):
        remedy = plan.conditions.language.how_to_tag
        yield f"Without a trained pipeline, any word may be taken for a noun. For better phrases, {remedy}."
    if barren := best["without_candidates"]:
        yield f"{barren:,} documents gave the winner's extractor no phrases."
    if (extraction := standings[0].outcome.extraction) and (unmatched := extraction.unmatched_rules):
        yield f"{len(unmatched)} thesaurus or stop-phrase rules matched nothing: {_some(unmatched)}"
    if "supported" in standings[0].broken:
        remedy = "Try fewer --vertices" if best["vertices"] == plan.conditions.vertices else "It needs more documents"
        yield f"No network's links are well supported: the winner {standings[0].shortfall}. {remedy}."
    if not any(trial.metrics.get("full") for trial in standings):
        yield _sizes_supported(plan, standings)


def edit_notes(edits: Edits, unmatched: tuple[str, ...]) -> Iterator[str]:
    if edits.changes_network:
        yield f"This map is edited: you {edits.in_words}. Its scores are of the edited map; the ranking's are not."
    elif edits.in_words:
        yield f"This map is edited: you {edits.in_words}. That changes no score."
    if unmatched:
        yield f"No text has these phrases of your edits: {_some(list(unmatched))}"


def _some(phrases: list[str]) -> str:
    return "; ".join(phrases if len(phrases) <= 10 else [*phrases[:10], "… (all are in summary.json)"])


def _sizes_supported(plan: Plan, standings: list[Trial]) -> str:
    wanted = f"No network has all {plan.conditions.vertices} vertices and {plan.conditions.edges} edges in one piece."
    sizes = [(each.metrics["vertices"], each.metrics["edges"]) for each in standings if each.metrics.get("connected")]
    if not sizes:
        return f"{wanted} Its subjects may stand apart, or it may need fewer --vertices."
    return f"{wanted} This corpus supports --vertices {max(sizes)[0]} --edges {max(sizes)[1]}."
