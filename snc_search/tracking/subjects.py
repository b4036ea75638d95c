"""The searches and clusterings that have an experiment."""

from contextlib import suppress

from snc_search.errors import SncSearchError
from snc_search.study.definition.plan import Plan
from snc_search.study.store import Store
from snc_search.tracking import sentences
from snc_search.tracking.clusterings import stored_clusterings
from snc_search.tracking.privacy import local_paths
from snc_search.tracking.records import Subject


def search_subject(plan: Plan) -> Subject:
    choices = [values for axis in plan.space.axes.values() for option in axis for values in option.choices.values()]
    listed = [value for values in choices if isinstance(values, list) for value in values]
    paths = local_paths([plan.conditions.model, plan.conditions.language.model, *listed])
    return Subject(plan.name, plan.identity, plan.dataset, plan.corpus, sentences.about_search(plan), paths)


def stored_subjects(store: Store) -> dict[str, Subject]:
    """The clusterings and then the searches, by name, the latest of each last."""
    subjects = {subject.name: subject for subject in stored_clusterings(store.artifacts)}
    for stored in store.searches():
        with suppress(SncSearchError):  # one damaged search does not hide the others
            subjects[stored.name] = search_subject(stored.plan)
    return subjects
