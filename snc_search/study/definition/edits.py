"""What a user has changed on a map."""

from dataclasses import dataclass

from snc_search.codec import digest
from snc_search.corpus.corpus import Rules


@dataclass(frozen=True)
class ThemeName:
    """It goes to the theme that has most of these phrases' keys. `model` is the one that proposed it, if any."""

    keys: tuple[str, ...]
    name: str
    model: str = ""


@dataclass(frozen=True)
class Edits:
    """All edits so far. The same edits give the same map, in however many steps they were made.

    Attributes:
        rules: Phrases to merge, rename or drop, as in a thesaurus.
        added: Phrases to put on the map.
        themes: How many there should be.
        moved: Keys of phrases, with their places on the wide page.
        trial: The number of the trial whose map this is, if it is not the winner.
        refused: Phrases, in lower case, for which no merge is to be suggested.
        refilled: Those of the added phrases that only fill free places.
    """

    rules: Rules = ()
    added: tuple[str, ...] = ()
    names: tuple[ThemeName, ...] = ()
    themes: int | None = None
    moved: tuple[tuple[str, float, float], ...] = ()
    trial: int | None = None
    refused: tuple[str, ...] = ()
    refilled: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return digest(self)[:12]

    @property
    def changes_network(self) -> bool:
        return bool(self.rules or self.added or self.themes)

    @property
    def in_words(self) -> str:
        """What was done, to follow "We"."""
        users, models = (sum(bool(each.model) == by_model for each in self.names) for by_model in (False, True))
        counts = {
            "merged or renamed {} phrase{}": sum(bool(other) for _, other in self.rules),
            "dropped {} phrase{}": sum(not other for _, other in self.rules),
            "added {} phrase{}": len(set(self.added) - set(self.refilled)),
            "refilled {} place{}": len(set(self.added) & set(self.refilled)),
            "asked for {} theme{}": self.themes,
            "named {} theme{}": users,
            "took {} name{} from a language model": models,
            "moved {} label{}": len(self.moved),
        }
        *others, last = [each.format(n, "" if n == 1 else "s") for each, n in counts.items() if n] or [""]
        return f"{', '.join(others)} and {last}" if others else last

    def then(self, later: Edits) -> Edits:
        """Where the two disagree, the later holds. `themes=0` lets the detector decide again."""
        new_rules = {phrase.lower(): (phrase, other) for phrase, other in reversed(later.rules)}
        ruled = {*new_rules, *map(str.lower, later.added)}
        # An earlier rule's phrase follows its new name, so that no chain or circle forms.
        followed = ((phrase, new_rules.get(other.lower(), (other, other))[1]) for phrase, other in self.rules)
        rules = [(phrase, other) for phrase, other in followed if phrase.lower() not in ruled and phrase != other]
        dropped = {phrase.lower() for phrase, other in later.rules if not other}
        return Edits(
            tuple(sorted([*rules, *new_rules.values()])),
            tuple(sorted({*later.added, *(phrase for phrase in self.added if phrase.lower() not in dropped)})),
            (*(each for each in self.names if each not in later.names), *later.names),
            self.themes if later.themes is None else later.themes or None,
            tuple(sorted({each[0]: each for each in (*self.moved, *later.moved)}.values())),
            self.trial,
            tuple(sorted({*self.refused, *later.refused})),
            tuple(sorted({*self.refilled, *later.refilled})),
        )
