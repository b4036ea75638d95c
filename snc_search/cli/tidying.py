"""The command that edits a map."""

from pathlib import Path
from typing import Annotated

from typer import Option

import snc_search
from snc_search.cli.options import STORE, Jobs, Json, Name, Out, Store, given
from snc_search.cli.searching import conclude
from snc_search.errors import InputError


def tidy(
    name: Name = None,
    thesaurus: Annotated[
        Path | None, Option(metavar="FILE", help="Merge, rename or drop: an edited terms.csv, or VOSviewer's.")
    ] = None,
    stop_phrases: Annotated[Path | None, Option(metavar="FILE", help="Phrases to drop, one a line.")] = None,
    add: Annotated[list[str] | None, Option(metavar="PHRASE", help="Put a phrase on the map. Repeatable.")] = None,
    refuse: Annotated[list[str] | None, Option(metavar="PHRASE", help="Suggest no merge for it again.")] = None,
    names: Annotated[Path | None, Option(metavar="FILE", help="Name themes: columns `community`, `name`.")] = None,
    move: Annotated[list[str] | None, Option(metavar="PHRASE=X,Y", help="Place one, as in vertices.csv.")] = None,
    themes: Annotated[int | None, Option(metavar="K", help="How many themes. With 0, the detector decides.")] = None,
    refill: Annotated[bool, Option("--refill", help="Fill the places of merged and dropped phrases.")] = False,
    rank: Annotated[int | None, Option(metavar="N", help="Tidy this row's map. At first: the winner's.")] = None,
    endpoint: Annotated[
        str | None, Option(metavar="URL", help="An OpenAI-compatible server to name themes. Key: SNC_SEARCH_API_KEY.")
    ] = None,
    model: Annotated[str | None, Option(metavar="NAME", help="The model at that endpoint.")] = None,
    share_texts: Annotated[
        bool, Option("--share-texts", help="Let that endpoint, and the search's MLflow server, have titles.")
    ] = False,
    undo: Annotated[bool, Option("--undo", help="Take back the last edit.")] = False,
    store: Store = STORE,
    out: Out = None,
    jobs: Jobs = None,
    as_json: Json = False,
) -> None:
    """Edit a search's map, and write its report again. Edits add to those made before."""
    options = given(locals())
    options["move"] = dict(map(_place, move)) if move else None
    conclude(snc_search.tidy(**options), as_json)


def _place(written: str) -> tuple[str, list[float]]:
    phrase, _, place = written.rpartition("=")
    try:
        return phrase, list(map(float, place.split(",")))
    except ValueError:
        raise InputError(f'--move takes a phrase and its place, as in "soil=120,340", not {written!r}.') from None
