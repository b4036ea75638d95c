"""The works that a methods section may cite, in author-year style and as BibTeX."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec


@dataclass(frozen=True)
class Work:
    """Its attributes are BibTeX's fields."""

    author: list[str]
    year: int
    title: str
    journal: str = ""
    booktitle: str = ""
    howpublished: str = ""
    volume: str = ""
    pages: str = ""
    doi: str = ""
    url: str = ""

    @property
    def citation(self) -> str:
        surnames = [each.partition(",")[0] for each in self.author]
        return f"{' & '.join(surnames) if len(surnames) < 3 else f'{surnames[0]} et al.'}, {self.year}"

    @property
    def reference(self) -> str:
        authors = ", & ".join(filter(None, [", ".join(self.author[:-1]), self.author[-1]]))
        place = ", ".join(filter(None, [self.journal, self.booktitle, self.howpublished, self.volume, self.pages]))
        link = f"https://doi.org/{self.doi}" if self.doi else self.url
        return " ".join(filter(None, [f"{authors} ({self.year}). {self.title}.", place and f"{place}.", link]))

    def bibtex(self, key: str) -> str:
        kind = "article" if self.journal else "inproceedings" if self.booktitle else "misc"
        # The second braces keep the title's capitals.
        fields = vars(self) | {"author": " and ".join(self.author), "title": f"{{{self.title}}}"}
        lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
        return f"@{kind}{{{key},\n{lines}}}\n".replace("&", r"\&").replace("–", "--")


@cache
def works() -> dict[str, Work]:
    written = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return msgspec.convert(written, dict[str, Work])


class Citations:
    """Cites works by their keys, and remembers which."""

    def __init__(self) -> None:
        self._keys: set[str] = set()

    def __call__(self, key: str) -> str:
        self._keys.add(key)
        return works()[key].citation

    @property
    def cited(self) -> dict[str, Work]:
        return {key: works()[key] for key in sorted(self._keys)}
