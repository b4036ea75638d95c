"""Extraction from a very large corpus, a portion at a time, since all of its candidates would fill the memory."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace

import numpy as np

from snc_search.extraction.ranking import Ranking, of_all_parts
from snc_search.text.text import Text

LARGE_TOKENS, PORTION_TOKENS = 4_000_000, 700_000
LARGE_BYTES = 60_000_000  # of embeddings
KEPT_IN_ALL, FEWEST_KEPT = 2_000_000, 20  # phrases; the second is for each document
FEW_LABELLED = 1_000

Extract = Callable[[Text, list[list[str]]], Awaitable[Ranking]]


def is_large(text: Text) -> bool:
    return len(text.sentence) > LARGE_TOKENS


async def in_portions(extract: Extract, text: Text, gold: list[list[str]], lanes: int) -> Ranking:
    """A portion is every nth document, so each is like the whole. If few have gold, those teach in every portion."""
    count, turns = min(len(text.documents), -(-len(text.sentence) // PORTION_TOKENS)), asyncio.Semaphore(lanes)
    kept = max(FEWEST_KEPT, KEPT_IN_ALL // len(text.documents))
    labelled = np.flatnonzero([bool(each) for each in gold])
    teachers = labelled[: len(labelled) if len(labelled) <= FEW_LABELLED else 0]

    async def portion(first: int) -> Ranking:
        async with turns:
            rows = np.union1d(np.arange(first, len(text.documents), count), teachers)
            part = text.subset(rows)
            found = await extract(part.alone(), [gold[row] for row in rows] if gold else [])
            found = found[(found.place < kept) & (rows[found.document] % count == first)]
            return replace(found, start=part.tokens[found.start], document=rows[found.document])

    return of_all_parts(await asyncio.gather(*map(portion, range(count))))
