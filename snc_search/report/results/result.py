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
from snc_search.errors import InputError
from snc_search.files import csv_text, frame_csv
from snc_search.folders import Edition
from snc_search.report.map.graph import communities_of, graph_of
from snc_search.report.results.notes import NO_THEMES, notes
from snc_search.report.results.review import Review
from snc_search.report.results.tables import tables_of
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
        review: The map as drawn, and all that is found about its themes, unless the report was skipped.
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
    review: Review | None = None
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

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Every table of the report, by its file's name. Those that the corpus has no dates or groups for are empty."""
        if not (self.review and self.evidence):
            raise InputError("The tables come with the report. Search again without report=False.")
        return tables_of(self.review, self.evidence.stability)

    @property
    def documents(self) -> pd.DataFrame:
        return self.tables["documents"]

    @property
    def vertices(self) -> pd.DataFrame:
        return self.tables["vertices"]

    @property
    def edges(self) -> pd.DataFrame:
        return self.tables["edges"]

    @property
    def themes(self) -> pd.DataFrame:
        return self.tables["communities"]

    @property
    def trends(self) -> pd.DataFrame:
        return self.tables["trends"]

    @property
    def groups(self) -> pd.DataFrame:
        return self.tables["groups"]

    @property
    def assignment(self) -> Assignment | None:
        return self.review.findings.assignment if self.review else None

    @property
    def has_themes(self) -> bool:
        """False only where the map was tested against chance, and failed."""
        return not self.chance or self.chance.has_themes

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
        warning = [] if self.has_themes else [NO_THEMES]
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
        if self.review and (groups := self.review.findings.groups):
            summary["groups"] = {"p": groups.p, "cramers_v": groups.cramers_v}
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
