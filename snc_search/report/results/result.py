"""What a search returns."""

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
from snc_search.report.html.notebook import framed
from snc_search.report.map.graph import communities_of, graph_of
from snc_search.report.results.notes import NO_GROUPS, NO_THEMES, edit_notes, notes
from snc_search.report.results.review import Review
from snc_search.report.results.tables import tables_of
from snc_search.study.definition.edits import Edits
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
        edits, revision: What the user has changed on the featured map, and in how many steps.
        applied_edits: Those that show on it.
        unmatched: The phrases of those edits that no text has.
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
    edits: Edits = Edits()  # noqa: RUF009
    applied_edits: Edits = Edits()  # noqa: RUF009
    revision: int = 0
    unmatched: tuple[str, ...] = ()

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
        if self.edits.changes_network:
            return table([self.featured.row]).assign(edited=True).iloc[0]
        return self.trials.iloc[self.featured.rank - 1]

    @property
    def unedited(self) -> Trial:
        return self.standings[self.featured.rank - 1]

    def trial(self, number: int | None, rank: int | None) -> Trial:
        """The one with this number or rank, or else the winner. It must have a map."""
        chosen = [each for each in self.standings if number in (None, each.number) and rank in (None, each.rank)]
        if not chosen:
            last = len(self.standings)
            raise InputError(f"There is no such trial: --trial runs from 0 to {last - 1}, and --rank from 1 to {last}.")
        if (outcome := chosen[0].outcome).state != "complete":
            raise InputError(f"That trial has no map. It was {outcome.state}: {outcome.reason}.")
        return chosen[0]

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
        if self.review and not self.review.findings.groups and any(each.label for each in self.corpus.documents):
            warning.append(NO_GROUPS)
        return [
            *warning,
            *edit_notes(self.applied_edits, self.unmatched),
            *notes(self.plan, self.corpus, self.standings),
        ]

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
        if self.revision:
            summary["best"] = self.featured.row | {"edited": self.edits.changes_network}
            summary["edited"] = {
                "revision": self.revision,
                "id": self.edits.id,
                "edits": self.applied_edits.in_words,
                "unmatched": self.unmatched,
            }
        if self.subject:
            summary["subject"] = list(self.subject)
        if self.chance:
            summary["chance"] = vars(self.chance) | {"has_themes": self.chance.has_themes}
        if self.assignment:
            summary["without_theme"] = self.assignment.without_theme
        if self.review:
            summary["names"] = [each.name for each in self.review.drawing.communities]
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
        """Files written under another ranking, or for another trial or revision, do not go with these."""
        part = self.edits.id if self.revision else ""
        return Edition(
            digest(self.plan.identity, [each.row for each in self.standings]), f"{self.featured.number}{part}"
        )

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
        return framed(page.read_text(encoding="utf-8"))

    def __repr__(self) -> str:
        return f"<Result {self.name}: {len(self.standings)} trials, best {self.standings[0].outcome.pipeline}>"
