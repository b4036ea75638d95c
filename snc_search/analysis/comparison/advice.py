"""What a group of searches recommends, in the sentences that the terminal, the page and MLflow all show."""

from collections.abc import Iterator

from snc_search.analysis.comparison.group import Group
from snc_search.analysis.significance import ALPHA
from snc_search.methods import STAGES


def advice_for(group: Group) -> list[str]:
    """The first sentence names the setting. Each names its group, so that it can be read alone."""
    return [*_recommendation(group), *_stages(group), *_cautions(group)]


def _recommendation(group: Group) -> Iterator[str]:
    if group.recommended is None:
        cause = "most of the searches share none" if group.safety.empty else "those that the searches share score 0"
        yield f"For data {group.name}, no setting can be recommended: {cause}. Search each corpus with one space."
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


def _stages(group: Group) -> Iterator[str]:
    for stage in (each for each in STAGES if each in group.parameters):
        winners, test, findings = group.winners[stage], group.tests.get(stage), []
        if len(winners) > 1 and winners.nunique() == 1:
            findings.append(f"the {stage} {winners.iloc[0]} wins {_all_of(len(winners))}")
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
    if not group.has_gold:
        yield f"{start}, the objective judges the network's structure, and not whether its phrases are good."
    if len({group.plans[name].corpus for name in group.scores.loc[group.recommended.setting].dropna().index}) == 1:
        yield f"{start}, this advice rests on one data set, and may not hold for another."


def _all_of(searches: int) -> str:
    return {1: "the one search", 2: "both searches"}.get(searches, f"all {searches} searches")
