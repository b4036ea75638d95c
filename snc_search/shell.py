"""Commands as the user's shell takes them."""

import re
import shlex
import sys


def command_line(*words: object) -> str:
    return " ".join(_quoted(str(word)) for word in words)


def _quoted(word: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(word)
    # Both cmd and PowerShell take double quotes, which no name on Windows can hold.
    return word if re.fullmatch(r"[\w.:/\\+-]+", word) else f'"{word}"'
