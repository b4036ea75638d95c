"""Brings a subject's experiment into line with its records, wherever that experiment is."""

import json
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from math import ceil

from snc_search.codec import digest
from snc_search.study.kept_results import EDITED
from snc_search.tracking.edits import unless_edited
from snc_search.tracking.ledgers.ledger import (
    CONTENT,
    DESCRIPTION,
    FILES,
    FINGERPRINT,
    GROUP,
    KEY,
    NAME,
    RUN_NAME,
    SEARCH,
    Entry,
    Ledger,
    LoggedExperiment,
    LoggedRun,
    Tags,
)
from snc_search.tracking.links import file_page, markdown, runs_table
from snc_search.tracking.records import Link, RunRecord, Subject, map_links
from snc_search.tracking.view import VIEW_TAGS

Runs = dict[str, LoggedRun]  # by key


class Experiment(ABC):
    """Every step can be cut short, and the next `sync` does what is left."""

    def __init__(self, ledger: Ledger, subject: Subject) -> None:
        self.ledger, self.subject = ledger, subject

    def sync(self, group: str, records: list[RunRecord], final: bool = True) -> None:
        """Write what is missing or has changed in a group of runs. Final records retire the group's other runs.

        All figures go before any file, since files fail for reasons of their own.
        """
        experiment = self._opened()
        logged = self._logged_runs(experiment)
        runs = {run.tags[KEY]: run for run in logged}
        runs |= self._write_figures(experiment, group, records, runs)
        if final:  # a retried trial can send TPE down another path
            wanted = {runs[record.key].id for record in records}
            others = [run for run in logged if run.active and run.tags[GROUP] == group and run.id not in wanted]
            self.ledger.delete_runs([run.id for run in others])

        changes = {record.key: self._write_files(runs[record.key], record) for record in records}
        runs |= {key: replace(runs[key], tags=runs[key].tags | tags) for key, tags in changes.items()}
        for record in records:
            description = self._described(experiment, runs, record.description, record.links)
            changes[record.key] |= unless_edited(
                runs[record.key].tags, {RUN_NAME: record.name, DESCRIPTION: description}
            )
        self.ledger.tag_runs({runs[key].id: tags for key, tags in changes.items() if tags})
        self._present(experiment, runs)

    def find(self) -> LoggedExperiment | None:
        """The subject's experiment, whatever it is called now."""
        subject = self.subject
        found = self.ledger.experiments(subject.identity, self._name)
        same = [each for each in found if each.tags.get(SEARCH) == subject.identity]
        # Searches may differ in nothing but their names, which store format 1 did not tag.
        named = (each for each in same if each.tags.get(NAME) == subject.name)
        older = (each for each in same if NAME not in each.tags and self._was_made_for_subject(each))
        return next(named, None) or next(older, None)

    def ids_of(self, key: str) -> tuple[str, str]:
        """Of the experiment, and of a run that has been written."""
        experiment = self._opened()
        return experiment.id, self._runs(experiment)[key].id

    def refresh(self) -> None:
        """Give the experiment today's view and description, if it is there."""
        if (experiment := self.find()) and experiment.active:
            self._present(experiment, self._runs(experiment))

    @property
    def _name(self) -> str:
        return self.subject.name

    @property
    def _identifying_tags(self) -> Tags:
        return {SEARCH: self.subject.identity, NAME: self.subject.name}

    @abstractmethod
    def _create(self, namesake: LoggedExperiment | None) -> None:
        """Make the subject's experiment. Another may have its name."""

    @abstractmethod
    def _send_files(self, run: LoggedRun, record: RunRecord) -> list[str] | None:
        """Write a record's files and return their names, or None if that has to wait."""

    def _files(self, run: LoggedRun) -> list[str]:
        return listed_files(run)

    def _was_made_for_subject(self, experiment: LoggedExperiment) -> bool:
        return experiment.name in (self._name, name_apart(self._name, self.subject.identity))

    def _run_id(self, key: str) -> str:
        return digest(self.subject.name, self.subject.identity, key)

    def _opened(self) -> LoggedExperiment:
        if not (experiment := self.find()):
            found = self.ledger.experiments(self.subject.identity, self._name)
            self._create(next((each for each in found if each.name == self._name), None))
            experiment = self.find()
        assert experiment
        if not experiment.active:
            self.ledger.restore_experiment(experiment.id)
        return experiment

    def _logged_runs(self, experiment: LoggedExperiment) -> list[LoggedRun]:
        """Active ones last, so that they prevail over a deleted run with the same key."""
        ours = (run for run in self.ledger.runs(experiment.id) if run.tags.get(SEARCH) == self.subject.identity)
        return sorted(ours, key=lambda run: run.active)

    def _runs(self, experiment: LoggedExperiment) -> Runs:
        return {run.tags[KEY]: run for run in self._logged_runs(experiment)}

    def _write_figures(self, experiment: LoggedExperiment, group: str, records: list[RunRecord], runs: Runs) -> Runs:
        entries = []
        # New runs start a millisecond apart, so that MLflow's own order, the newest first, follows the records'.
        first_start = max([int(time.time() * 1000) - len(records), *(run.start + 1 for run in runs.values())])
        for start, record in enumerate(records, first_start):
            run = runs.get(record.key) or self._new_run(group, record, start)
            if not run.active or run.tags.get(FINGERPRINT) != record.fingerprint:
                entries.append(_entry(run, record, is_new=record.key not in runs))
        ids = self.ledger.write_runs(experiment.id, self.subject, entries) if entries else []
        return {
            entry.run.tags[KEY]: replace(entry.run, id=id, active=True, tags=entry.run.tags | entry.tags)
            for entry, id in zip(entries, ids, strict=True)
        }

    def _new_run(self, group: str, record: RunRecord, start: int) -> LoggedRun:
        """A run is created with these tags, so that it is found again however its writing ends."""
        tags = {SEARCH: self.subject.identity, GROUP: group, KEY: record.key}
        return LoggedRun(self._run_id(record.key), True, start, tags | unless_edited({}, {RUN_NAME: record.name}))

    def _write_files(self, run: LoggedRun, record: RunRecord) -> Tags:
        """Returns the tags that say what the run now holds."""
        is_whole = FILES in run.tags and all(name in self._files(run) for name in listed_files(run))
        if is_whole and has_content(run, record):
            return {}
        names = self._send_files(run, record)
        return {} if names is None else {CONTENT: record.content, FILES: json.dumps(names)}

    def _present(self, experiment: LoggedExperiment, runs: Runs) -> None:
        latest = {run.tags.get("kind"): key for key, run in sorted(runs.items(), key=lambda pair: pair[1].start)}
        summary, revision = latest.get("summary", ""), latest.get("revision", "")
        links = [
            *map_links(summary),
            Link("All results", summary),
            Link("Edited map", revision, f"{EDITED}map.png"),
            Link("Edited report", revision, f"{EDITED}report.html"),
        ]
        description = self._described(experiment, runs, self.subject.description, links)
        wanted = self._identifying_tags | VIEW_TAGS | unless_edited(experiment.tags, {DESCRIPTION: description})
        if changes := {tag: value for tag, value in wanted.items() if experiment.tags.get(tag) != value}:
            self.ledger.tag_experiment(experiment.id, changes)

    def _described(self, experiment: LoggedExperiment, runs: Runs, text: str, links: Iterable[Link]) -> str:
        pages = {}
        for link in links:
            run = runs.get(link.key)
            files = self._files(run) if run and run.active else []
            if run and (link.file in files if link.file else files):
                pages[link.label] = file_page(experiment.id, run.id, link.file)
        return markdown(text, pages | {"Ranking": runs_table([experiment.id])})


def name_apart(name: str, identity: str) -> str:
    """An experiment holds one search, so of two with one name, one is called this."""
    return f"{name}-{identity[:6]}"


def listed_files(run: LoggedRun) -> list[str]:
    return list(json.loads(run.tags.get(FILES, "[]")))


def has_content(run: LoggedRun, record: RunRecord) -> bool:
    return run.tags.get(CONTENT, "").startswith(record.content)


def _entry(run: LoggedRun, record: RunRecord, is_new: bool) -> Entry:
    return Entry(
        run=run,
        is_new=is_new,
        params={key: str(value) for key, value in record.params.items()},
        metrics={key: float(value) for key, value in record.metrics.items()},
        tags=record.tags | {FINGERPRINT: record.fingerprint},
        status="FAILED" if record.failed else "FINISHED",
        end=run.start + ceil(record.seconds * 1000),
    )
