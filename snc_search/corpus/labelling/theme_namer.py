"""A name for a theme, from a language model."""

import re
from collections.abc import Callable

from snc_search.corpus.labelling.chat_server import ChatServer

PROMPT = (
    "The user gives the key phrases of one theme in a collection of texts, the most important first. "
    "Name the theme in two to five words. Answer with the name only."
)
ASKS = 3
MOST_WORDS = 8


def proposed_name(server: ChatServer, phrases: list[str], titles: list[str], say: Callable[[str], None]) -> str:
    """Empty if the model will not answer with a short name."""
    question = "\n".join(["; ".join(phrases), *(["Typical titles:", *titles] if titles else [])])
    for attempt in range(ASKS):
        # The last line, since some models reason first.
        *_, line = ["", *filter(str.strip, server.answer(PROMPT, question, 0.3 * attempt, say).splitlines())]
        name = re.sub(r"(?i)^\W*(theme|name)\W*:", "", line).strip(" .*#`\"'“”")
        if 0 < len(name.split()) <= MOST_WORDS:
            return name
    return ""
