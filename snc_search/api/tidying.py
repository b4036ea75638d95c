"""From what a user asks to change on a map, to a new revision of its search."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from math import isfinite
from operator import index
from pathlib import Path
from typing import Any, Self

from snc_search.analysis.themes.assignment import assignment_of
from snc_search.analysis.tidying import refills, theme_keys
from snc_search.api.reporting import announce_map, drawing_for, with_edits
from snc_search.corpus.theme_names import GivenName, Names, read_names
from snc_search.corpus.thesaurus import StopPhrases, Thesaurus, read_phrases, read_rules
from snc_search.errors import InputError
from snc_search.report.map.drawing import USER, Drawing
from snc_search.report.map.graph import community_name
from snc_search.report.results.result import Result
from snc_search.study.definition.edits import Edits, ThemeName
from snc_search.study.definition.plan import within
from snc_search.study.execution.events import Note
from snc_search.study.execution.stages import Stages
from snc_search.study.revisions import Revisions

TYPICAL_TITLES = 5
FARTHEST = 2  # pages, to which a phrase may be moved


@dataclass(frozen=True)
class TidyOptions:
    """Each is the option of `snc-search tidy` with the same name. `move` maps phrases to an x and a y."""

    thesaurus: Thesaurus = None
    stop_phrases: StopPhrases = None
    add: StopPhrases = None
    refuse: StopPhrases = None
    names: Names = None
    move: Mapping[str, Sequence[float]] | None = None
    themes: int | None = None
    refill: bool = False
    rank: int | None = None
    endpoint: str | None = None
    model: str | None = None
    undo: bool = False

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        if strangers := options.keys() - cls.__dataclass_fields__:
            raise InputError(f"Unknown option {min(strangers)!r}. See help(snc_search.tidy).")
        if options.get("undo") and any(value is not None and value is not False for value in _edits_among(options)):
            raise InputError("--undo goes with no other edit.")
        if bool(options.get("endpoint")) != bool(options.get("model")):
            raise InputError("--endpoint and --model go together.")
        return cls(**options)

    @property
    def files(self) -> list[Path]:
        given = self.thesaurus, self.stop_phrases, self.names
        return [Path(each).resolve() for each in given if isinstance(each, str | Path)]


def revise(stages: Stages, result: Result, revisions: Revisions, options: TidyOptions, share_texts: bool) -> None:
    """Nothing is saved unless the edits give a map."""
    with revisions.lock:
        if options.undo:
            revisions.undo()
        else:
            edits = _with_phrase_edits(stages, result, revisions.current, options)
            if options.endpoint and options.model:
                edits = _with_proposed_names(stages, with_edits(stages, result, edits), options, share_texts)
            revisions.add(_without_old_names(with_edits(stages, result, edits), revisions.current))
        edited = with_edits(stages, result, revisions.current, len(revisions.all))
    announce_map(stages, edited)


def _edits_among(options: Mapping[str, Any]) -> list[Any]:
    return [value for name, value in options.items() if name != "undo"]


def _with_phrase_edits(stages: Stages, result: Result, before: Edits, options: TidyOptions) -> Edits:
    """Themes and phrases are named as the map has them before these edits."""
    if options.rank is not None:
        before = replace(before, trial=None if options.rank == 1 else result.trial(None, options.rank).number)
    shown = _drawing(stages, with_edits(stages, result, before))
    if options.themes:
        within("--themes", index(options.themes), 2, len(shown.vertices) // 2, "With 0, the detector decides again.")
    added, refused = ([each] if isinstance(each, str) else each for each in (options.add, options.refuse))
    edits = before.then(
        Edits(
            rules=read_rules(options.thesaurus, options.stop_phrases),
            added=tuple(read_phrases(added)),
            refused=tuple(map(str.lower, read_phrases(refused))),
            names=tuple(filter(None, (_theme_name(each, shown) for each in read_names(options.names)))),
            themes=options.themes,
            moved=tuple(_moved(phrase, place, shown) for phrase, place in (options.move or {}).items()),
        )
    )
    if options.refill:
        base = result.trial(edits.trial, None).outcome
        if not (found := stages.engine.submit(refills(stages, base, edits)).result()):
            stages.engine.emit(Note("There is nothing to refill: the map has as many phrases as at first.", True))
        edits = edits.then(Edits(added=found, refilled=found))
    return edits


def _theme_name(given: GivenName, shown: Drawing) -> ThemeName | None:
    """None where the user has left a name as it was."""
    keys = {each.label.lower(): each.key for each in shown.vertices}
    if given.phrases:  # the sheet may be of an earlier revision, whose numbers were others
        names = {community_name(list(given.phrases)), *(each.name for each in shown.communities if each.named_by)}
        own = sorted(keys[each.lower()] for each in given.phrases if each.lower() in keys)
        return None if given.name in names or not own else ThemeName(tuple(own), given.name)
    for theme in shown.communities:
        if given.theme.lower() in (str(theme.number), theme.name.lower(), *map(str.lower, theme.phrases)):
            is_same = given.name == theme.name and theme.named_by in ("", USER)
            return (
                None if is_same else ThemeName(tuple(sorted(keys[each.lower()] for each in theme.phrases)), given.name)
            )
    raise InputError(
        f"There is no theme {given.theme!r}. Give its number, up to {len(shown.communities)}, or one of its phrases."
    )


def _moved(phrase: str, place: Sequence[float], shown: Drawing) -> tuple[str, float, float]:
    keys = {each.label.lower(): each.key for each in shown.vertices}
    if phrase.lower() not in keys:
        advice = "".join(f" Did you mean {each!r}?" for each in get_close_matches(phrase.lower(), keys, 1))
        raise InputError(f"{phrase!r} is not on the map.{advice}")
    if len(place) != 2 or not all(map(isfinite, place)):
        raise InputError(f"A place is an x and a y, as in vertices.csv, not {place!r}.")
    x, y = (
        round(float(min(max(0, at), FARTHEST * size)), 1) for at, size in zip(place, shown.pages["wide"], strict=True)
    )
    return keys[phrase.lower()], x, y


def _with_proposed_names(stages: Stages, result: Result, options: TidyOptions, share_texts: bool) -> Edits:
    """The user's own names stay."""
    from snc_search.corpus.labelling.chat_server import ChatServer
    from snc_search.corpus.labelling.theme_namer import proposed_name

    engine, outcome = stages.engine, result.featured.outcome
    server = ChatServer(options.endpoint or "", options.model or "", os.environ.get("SNC_SEARCH_API_KEY", ""))
    sent = "phrases and most typical titles" if share_texts else "phrases"
    engine.emit(Note(f"Sending each theme's {sent} to {options.endpoint}", important=True))
    assignment, names = engine.submit(assignment_of(stages, outcome)).result(), []
    for number, (theme, keys) in enumerate(zip(_drawing(stages, result).communities, theme_keys(outcome), strict=True)):
        if theme.named_by == USER:
            continue
        typical = assignment.documents(number)[: TYPICAL_TITLES if share_texts else 0]
        titles = [title for row in typical if (title := result.corpus.documents[row].title)]
        if name := proposed_name(server, theme.phrases, titles, lambda said: engine.emit(Note(said))):
            names.append(ThemeName(keys, name, server.model))
        else:
            engine.emit(Note(f"{server.model} gave no short name for theme {theme.number}.", important=True))
    return result.edits.then(Edits(names=tuple(names)))


def _without_old_names(result: Result, before: Edits) -> Edits:
    """A name that the user gave and has now changed is no phrase of the texts, and needs no rule."""
    old = {other for _, other in before.rules} & set(result.unmatched)
    return replace(result.edits, rules=tuple(each for each in result.edits.rules if each[0] not in old))


def _drawing(stages: Stages, result: Result) -> Drawing:
    return stages.engine.submit(drawing_for(stages, result)).result()
