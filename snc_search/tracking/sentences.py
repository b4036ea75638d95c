"""What a search's pages in MLflow say that they are. No document is named, since a server gets these too."""

from snc_search.study.definition.objective import WITHOUT_GOLD, J, objective_of
from snc_search.study.definition.pipeline import Step
from snc_search.study.definition.plan import Plan
from snc_search.study.standings import Trial

_STAGES = {
    "extractor": "Each document's best keyphrases by {0}.",
    "selection": "The phrases that {1} chose for the map among those of {0}, and their scores in each document.",
    "measure": "The links that {2} gives between the phrases of {0} and {1}, and the themes that each detector finds.",
}


def about_search(plan: Plan) -> str:
    ranked = f"ranked by {J.name} = {J.formula} or, without gold keyphrases, by the {WITHOUT_GOLD.name}"
    below = " A network with a shortfall ranks below all without one." if plan.space.constraints else ""
    return f"Pipelines for a map of {_corpus(plan)}, {ranked} {WITHOUT_GOLD.formula}.{below}"


def about_summary(plan: Plan) -> str:
    return f"The result files of the search on {_corpus(plan)}."


def about_stage(steps: tuple[Step, ...]) -> str:
    return _STAGES[steps[-1].stage].format(*(step.name for step in steps))


def about_trial(plan: Plan, trial: Trial) -> str:
    outcome = trial.outcome
    place = "The winner" if trial.rank == 1 and outcome.state == "complete" else f"Number {trial.rank}"
    methods = "keyphrases by {}, chosen by {}, linked by {} and grouped into themes by {}"
    opening = f"{place} on {_corpus(plan)}: {methods.format(*(step.name for step in outcome.pipeline))}."
    if outcome.state == "failed":
        return f"{opening} It failed, and is tried again when the search is resumed."
    if outcome.state != "complete":
        return f"{opening} It was {outcome.state}: {outcome.reason}."
    objective = objective_of(trial.metrics)
    sentences = [opening, f"Its {objective.name} is {trial.metrics['objective']:.3f} = {objective.formula}."]
    if trial.shortfall:
        consequence = "No network does better." if trial.rank == 1 else "That counts before its score."
        sentences.append(f"It {trial.shortfall}. {consequence}")
    return " ".join(sentences)


def _corpus(plan: Plan) -> str:
    return f"{plan.dataset} ({plan.documents:,} documents)"
