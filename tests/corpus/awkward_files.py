"""Small files of the kinds that were once misread."""

from pathlib import Path

import snc_search

AWKWARD = Path(__file__).parent / "awkward"


def awkward(name, **options):
    return snc_search.inspect(AWKWARD / name, **options)
