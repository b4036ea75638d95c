"""Lists and methods in prose."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from snc_search.report.results.methods_section.references import Citations
from snc_search.study.definition.pipeline import Step, setting


def listed(parts: Iterable[str]) -> str:
    *others, last = parts
    return f"{', '.join(others)} and {last}" if others else last


def defined(step: Step, cite: Citations) -> str:
    """A method with its source, its settings and what it does. Another package's is described in its own words."""
    # A model's folders may name the user.
    settings = ", ".join(setting(key, Path(str(each)).name if key == "model" else each) for key, each in step.values)
    if step.name not in definitions()[step.stage]:
        release = step.method.release and f"version {step.method.release}"
        return f"the {step.stage} “{step.name}”{_bracketed(release, settings, step.method.summary.rstrip('.'))}"
    name, clause, *sources = definitions()[step.stage][step.name]
    return f"{name}{_bracketed(*map(cite, sources), settings)}, {clause}"


@cache
def definitions() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("definitions.toml").read_text(encoding="utf-8"))


def _bracketed(*parts: str) -> str:
    return f" ({'; '.join(filter(None, parts))})" if any(parts) else ""
