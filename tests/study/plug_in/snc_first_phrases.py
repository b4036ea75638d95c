from typing import Annotated

from msgspec import Meta

from snc_search.extraction.candidates import noun_phrases
from snc_search.extraction.ranking import ranked


def first_phrases(text, *, n: Annotated[int, Meta(ge=1, description="most words in a phrase")] = 3):
    """The earliest noun phrases."""
    spans = noun_phrases(text)
    spans = spans[spans.length <= n]
    return ranked(text, spans, -text.offset[spans.start])
