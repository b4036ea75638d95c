"""What a group of searches recommends, in the sentences that the terminal, the page and MLflow all show."""

from collections.abc import Iterator

from snc_search.analysis.comparison.group import Group
from snc_search.analysis.significance import ALPHA
from snc_search.methods import STAGES


def advice_for(group: Group) -> list[str]:
    """The first sentence names the setting. Each names its group, so that it can be read alone."""
    return [*_recommendation(group), *_riskier_favourite(group), *_stages(group), *_cautions(group)]


def _recommendation(group: Group) -> Iterator[str]:
    if group.recommended is None:
        cause = "most of the searches share none" if group.safety.empty else "those that the searches share score 0"
        yield f"For data {group.name}, no setting can be recommended: {cause}. Give each search the same options."
        return
    losses = group.losses.loc[group.recommended.setting]
    tried, worst = losses.dropna(), losses.max()
    if worst:
        loss = "under 0.1%" if worst < 0.001 else f"at most {worst:.1%}"
        evidence = f"gives up {loss} of the best {group.score_name} in {_all_of(len(tried))}"
    else:
        evidence = f"has the best {group.score_name} in {_all_of(len(tried))}"
    untried = f" that tried it; {', '.join(losses.index[losses.isna()])} did not" if losses.hasnans else ""
    yield f"For data {group.name}, use {group.recommended.setting}: it {evidence}{untried}."


def _riskier_favourite(group: Group) -> Iterator[str]:
    """Why a setting that wins more often is not the one recommended."""
    wins = (group.losses.loc[group.safety.index] == 0).sum(axis=1)
    if group.recommended is None or wins.max() == wins.iloc[0]:
        return
    setting = wins.idxmax()
    losses = group.losses.loc[setting]
    trials = group.trials[losses.idxmax()]
    trial = trials[trials.setting == setting].iloc[0]
    if trial.state != "complete":
        setback = "gives no network"
    elif not trial.score and trial.shortfall:
        setback = trial.shortfall
    else:
        setback = f"gives up {losses.max():.1%}"
    record = f"has the best {group.score_name} in {wins.max()} of {losses.count()} searches"
    yield f"{group.name.capitalize()}, {setting} {record}, but in {losses.idxmax()} it {setback}."


def _stages(group: Group) -> Iterator[str]:
    for stage in (each for each in STAGES if each in group.parameters):
        test, findings = group.tests.get(stage), []
        if len(group.plans) > 1 and (winner := group.sole_winner(stage)):
            findings.append(f"the {stage} {winner} wins {_all_of(len(group.plans))}")
        if test and test.p < ALPHA:
            leaders = " and ".join(test.mean_ranks.index[test.mean_ranks == test.mean_ranks.min()])
            findings.append(f"the {stage}s differ over {test.blocks} data sets, led by {leaders} ({test.verdict})")
        elif test:
            findings.append(f"{test.blocks} data sets cannot tell the {stage}s apart ({test.verdict})")
        if findings:
            yield f"{group.name.capitalize()}, {'; '.join(findings)}."


def _cautions(group: Group) -> Iterator[str]:
    if group.recommended is None:
        return
    start = group.name.capitalize()
    if group.recommended.supervised:
        yield f"{start}, {group.recommended.extractor} learns from each corpus's own gold, and cannot run without it."
    scores = group.scores.loc[group.recommended.setting]
    if equals := sum(row.equals(scores) for _, row in group.scores.iterrows()) - 1:
        yield f"{start}, {equals} other {'setting does' if equals == 1 else 'settings do'} exactly as well."
    if failures := list(scores.index[scores == 0]):
        yield f"{start}, it scores 0 in {', '.join(failures)}, which says nothing in its favour."
    if not group.has_gold:
        yield f"{start}, the objective judges the network's structure, and not whether its phrases are good."
    if len({group.plans[name].corpus for name in group.scores.loc[group.recommended.setting].dropna().index}) == 1:
        yield f"{start}, this advice rests on one data set, and may not hold for another."


def _all_of(searches: int) -> str:
    return {1: "the one search", 2: "both searches"}.get(searches, f"all {searches} searches")
