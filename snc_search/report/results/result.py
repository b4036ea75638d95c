"""What a search returns."""

import html
import json
from collections import Counter
from dataclasses import astuple, dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

import networkx as nx
import pandas as pd

from snc_search.analysis.chance import Chance
from snc_search.analysis.evidence import Evidence
from snc_search.analysis.themes.assignment import Assignment
from snc_search.codec import digest
from snc_search.corpus.corpus import Corpus, Dropped
from snc_search.files import csv_text, frame_csv
from snc_search.folders import Edition
from snc_search.report.map.graph import communities_of, graph_of
from snc_search.report.results.notes import NO_THEMES, notes
from snc_search.study.definition.plan import Plan
from snc_search.study.standings import Trial, table

TABLE_FILES = ("trials.csv", "summary.json", "dropped.csv", "network.graphml")


def dropped_table(corpus: Corpus) -> str:
    return csv_text([field.name for field in fields(Dropped)], map(astuple, corpus.dropped))


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """A search's ranking and its winner.

    Attributes:
        standings: Every trial with its stages' results, best first.
        out: The folder that holds the result files.
        featured: The trial whose map is shown: the winner, unless another's report was asked for.
        chance: How the map compares with chance, unless neither the space nor the report asked.
        assignment: Each document's theme, unless the report was skipped.
        evidence: What resampling showed, unless the report was skipped.
        unsent: The MLflow server that was named lacks some runs, which resuming sends.
    """

    plan: Plan
    corpus: Corpus
    standings: list[Trial]
    store: Path
    out: Path
    featured: Trial
    chance: Chance | None = None
    assignment: Assignment | None = None
    evidence: Evidence | None = None
    unsent: bool = False

    @property
    def name(self) -> str:
        return self.plan.name

    @cached_property
    def trials(self) -> pd.DataFrame:
        """One row per trial, in rank order."""
        return table([trial.row for trial in self.standings])

    @property
    def best(self) -> pd.Series:
        """The winner's row, or that of the trial whose report was asked for."""
        return self.trials.iloc[self.featured.rank - 1]

    @cached_property
    def network(self) -> nx.Graph:
        """The winner's network."""
        return graph_of(self.featured.outcome)

    @property
    def communities(self) -> dict[int, list[str]]:
        """The phrases of each of the winner's communities."""
        return communities_of(self.network)

    @property
    def subject(self) -> tuple[str, ...]:
        """Phrases that are left off the map because the whole corpus is about them."""
        return self.featured.outcome.matrix.subject if self.featured.outcome.matrix else ()

    @property
    def documents_in_words(self) -> str:
        outliers = self.assignment.without_theme if self.assignment else 0
        return f"{self.plan.documents:,} documents" + (f", {outliers:,} of them in no theme" if outliers else "")

    @property
    def states(self) -> Counter[str]:
        return Counter(trial.outcome.state for trial in self.standings)

    @property
    def setbacks(self) -> list[str]:
        """Why trials did not complete, a line for each reason."""
        reasons = Counter((each.outcome.state, each.outcome.reason) for each in self.standings if each.outcome.reason)
        return [f"{count} {state}: {reason}" for (state, reason), count in reasons.items()]

    @property
    def notes(self) -> list[str]:
        warning = [NO_THEMES] if self.chance and not self.chance.has_themes else []
        return [*warning, *notes(self.plan, self.corpus, self.standings)]

    @property
    def summary(self) -> dict[str, Any]:
        won = self.states["complete"] > 0
        summary = {
            "name": self.name,
            "documents": len(self.corpus.documents),
            "labelled": self.corpus.labelled,
            "gold_source": self.corpus.gold_source,
            "trials": len(self.standings),
            "states": self.states,
            "best": self.featured.row if won else None,
            "communities": list(self.communities.values()) if won else [],
            "notes": self.notes,
        }
        if self.plan.conditions.rules and (extraction := self.standings[0].outcome.extraction):
            summary["unmatched_rules"] = extraction.unmatched_rules
        if self.subject:
            summary["subject"] = list(self.subject)
        if self.chance:
            summary["chance"] = vars(self.chance) | {"has_themes": self.chance.has_themes}
        if self.assignment:
            summary["without_theme"] = self.assignment.without_theme
        if self.evidence:
            summary["contenders"] = [
                {key: each.trial.row[key] for key in ("rank", "pipeline", "supervised", "gold", "j", "objective")}
                | {"low": each.low, "high": each.high, "tied": each.tied}
                for each in self.evidence.contenders
            ]
        return summary

    @property
    def edition(self) -> Edition:
        """Files written under another ranking, or for another trial, do not go with these."""
        return Edition(digest(self.plan.identity, [trial.row for trial in self.standings]), str(self.featured.number))

    def files(self) -> dict[str, str | bytes]:
        """The files that every search writes."""
        files: dict[str, str | bytes] = {
            "trials.csv": frame_csv(self.trials),
            "summary.json": json.dumps(self.summary, indent=2),
            "dropped.csv": dropped_table(self.corpus),
        }
        if self.states["complete"]:
            files["network.graphml"] = "\n".join(nx.generate_graphml(self.network, named_key_ids=True))
        return files

    def _repr_html_(self) -> str:
        """In a notebook: the report or, if it was skipped, the top of the ranking."""
        if not (self.evidence and (page := self.out / "report.html").exists()):
            return str(self.trials.iloc[:10, :11].to_html(index=False))
        content = html.escape(page.read_text(encoding="utf-8"))
        return f'<iframe srcdoc="{content}" sandbox="allow-scripts" style="width:100%;height:760px;border:0"></iframe>'

    def __repr__(self) -> str:
        return f"<Result {self.name}: {len(self.standings)} trials, best {self.standings[0].outcome.pipeline}>"
