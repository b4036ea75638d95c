"""What the terminal shows when a search ends."""

from collections import defaultdict

import numpy as np
from rich.table import Table
from rich.text import Text

from snc_search.analysis.resampling import firmness
from snc_search.files import printable
from snc_search.report.results.result import Result
from snc_search.report.terminal.console import console, counted, figure, plain_table, store_command
from snc_search.study.definition.objective import objective_of
from snc_search.study.standings import Trial

TOP = 8


def show(result: Result) -> None:
    """Print the top pipelines, the winner's communities and where the files are."""
    out = console()
    if not result.revision:
        out.print(Text(f"\nBest of {counted(len(result.standings), 'pipeline')}", "bold"))
        out.print(_ranking(result))
    of_ranking = [] if result.revision else [*_shortfalls(result), *_certainty(result)]
    for line in [*of_ranking, *_against_chance(result), *result.notes, *result.setbacks]:
        out.print(printable(line), soft_wrap=True)
    about = f" on {', '.join(result.subject)}" if result.subject else ""
    out.print(Text(printable(f"\n{_whose(result)}'s themes{about} ({result.documents_in_words})"), "bold"))
    out.print(_themes(result))
    places = [f"Map:   {result.out / 'report.html'}"] if result.evidence else []
    places += [f"Files: {result.out}", f"Runs:  {store_command(result.store, 'ui', result.name)}"]
    if result.plan.server:
        places += [f"Server: {result.plan.server}"]
    out.print("\n" + "\n".join(places), soft_wrap=True)


def _whose(result: Result) -> str:
    return "The edited map" if result.revision else "The winner"


def _ranking(result: Result) -> Table:
    """The best distinct networks with their intervals, or without evidence just the first trials."""
    score = objective_of(result.standings[0].metrics).name
    table = plain_table("#", "pipeline", "hF1", "RI", "Q", score, numbers=("#", "hF1", "RI", "Q", score))

    def cells(trial: Trial) -> list[str]:
        figures = (figure(trial.metrics.get(name)) for name in ("hf1", "ri", "q", "objective"))
        return [str(trial.rank), result.plan.space.describe(trial.outcome.pipeline), *figures]

    if result.evidence:
        table.add_column("95% interval")
        for each in result.evidence.contenders:
            table.add_row(*cells(each.trial), f"{each.low:.3f}–{each.high:.3f}")
    else:
        for trial in _shown(result):
            table.add_row(*cells(trial))
    return table


def _themes(result: Result) -> Table:
    grid = Table.grid(padding=(0, 2))
    for number, phrases in result.communities.items():
        facts = []
        if result.assignment and result.evidence:
            facts = [
                counted(len(result.assignment.documents(number - 1)), "document"),
                firmness(result.evidence.stability.themes[number - 1]) if result.has_themes else "",
            ]
        theme = result.review.drawing.communities[number - 1] if result.review else None
        name = f"{theme.name}{theme.mark}: " if theme and theme.named_by else ""
        grid.add_row(str(number), *(Text(each, no_wrap=True) for each in facts), printable(name) + ", ".join(phrases))
    return grid


def _against_chance(result: Result) -> list[str]:
    figures, chance = result.featured.metrics, result.chance
    if not chance:
        return []
    links = f" {figures['significant']:.0%} of its links are beyond chance." if chance.has_themes else ""
    if chance.has_themes and figures["ri"] < chance.ri:
        links += " A lower RI is usual: a map with themes comes apart more easily than a random one."
    scores = f"Q {figures['q']:.2f} and RI {figures['ri']:.2f}"
    return [f"{_whose(result)} has {scores}; on shuffled documents, {chance.q:.2f} and {chance.ri:.2f}.{links}"]


def _shown(result: Result) -> list[Trial]:
    if result.evidence:
        return [each.trial for each in result.evidence.contenders]
    return result.standings[: min(TOP, result.states["complete"])]


def _shortfalls(result: Result) -> list[str]:
    """Why rows rank below others whatever their scores."""
    ranks = defaultdict(list)
    for trial in _shown(result):
        if trial.broken != result.standings[0].broken:
            ranks[trial.shortfall].append(f"#{trial.rank}")
    return [
        f"{', '.join(those)} {'ranks lower because it' if len(those) == 1 else 'rank lower because each'} {shortfall}."
        for shortfall, those in ranks.items()
    ]


def _certainty(result: Result) -> list[str]:
    if not result.evidence:
        return []
    (winner, *others), stability = result.evidence.contenders, result.evidence.stability
    rivals = [each for each in others if each.trial.broken == winner.trial.broken]
    tied = ", ".join(f"#{each.trial.rank}" for each in rivals if each.tied)
    ahead = ", ".join(f"#{each.trial.rank}" for each in rivals)
    verdict = f"{tied} cannot be told from the winner." if tied else f"the winner's lead over {ahead} holds."
    lines = [f"Each row is a different network. On resampled documents, {verdict}"] if rivals else []
    return [*lines, f"The median link survives {np.median(stability.edges):.0%} of resamples."]
