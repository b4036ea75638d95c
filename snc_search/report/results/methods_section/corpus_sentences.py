"""What was read, what was left out, and how the text was prepared."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from snc_search.corpus.corpus import Corpus
from snc_search.corpus.languages import LANGUAGES
from snc_search.corpus.provenance import KEYWORDS
from snc_search.report.results.methods_section.references import Citations
from snc_search.report.results.methods_section.wording import listed
from snc_search.report.results.result import Result
from snc_search.report.terminal.console import counted
from snc_search.study.definition.pipeline import Conditions
from snc_search.text import english_model

MOST_SOURCES = 5


def corpus_sentences(result: Result, cite: Citations) -> Iterator[str]:
    corpus, conditions = result.corpus, result.plan.conditions
    if corpus.sources:
        yield f"We read {counted(sum(each.records for each in corpus.sources), 'record')} from {_sources(corpus)}."
    if corpus.filters:
        yield f"We included only some records ({corpus.filters})."
    if reasons := Counter(each.reason for each in corpus.dropped).most_common():
        counts = "; ".join(f"{reason}, {count:,}" for reason, count in reasons)
        yield f"We excluded {counted(len(corpus.dropped), 'record')} ({counts})."
    yield f"The corpus has {len(corpus.documents):,} documents{_dates(corpus)}."
    if retracted := sum(each.retracted for each in corpus.documents):
        yield f"It includes {retracted:,} that {'is' if retracted == 1 else 'are'} marked as retracted."
    if conditions.from_keywords:
        yield f"The phrases were {keywords_in_words(result)}, and none was extracted from the text."
    else:
        yield from _text_sentences(corpus, conditions, cite)
    extraction = result.featured.outcome.extraction
    if extraction and (applied := len(conditions.rules) - len(extraction.unmatched_rules)):
        yield f"We applied {counted(applied, 'rule')} of our own to merge, rename or remove phrases."


def keywords_in_words(result: Result) -> str:
    """They are called the authors' only where they are a database's usual column, and nothing says otherwise."""
    corpus, command = result.corpus, result.plan.command
    if corpus.gold_source:
        return f"the keywords supplied with the documents ({corpus.gold_source})"
    is_usual = command and not {"--gold", "--keywords"} & set(command) and all(each.database for each in corpus.sources)
    return "the author keywords" if is_usual else "the keywords supplied with the documents"


def _sources(corpus: Corpus) -> str:
    """A database's files count together, and so do very many other files."""
    unnamed = [each for each in corpus.sources if not each.database]
    records: Counter[str] = Counter()
    for each in corpus.sources:
        file = f"“{each.file}”" if len(unnamed) <= MOST_SOURCES else f"{len(unnamed):,} files"
        records[each.database or file] += each.records
    return listed(name if len(records) == 1 else f"{name} ({count:,})" for name, count in records.items())


def _dates(corpus: Corpus) -> str:
    years = sorted(each.year for each in corpus.documents if each.year)
    if not years:
        return ""
    span = f"from {years[0]}" if years[0] == years[-1] else f"from {years[0]} to {years[-1]}"
    undated = len(corpus.documents) - len(years)
    return f", dating {span}" + (f" ({undated:,} undated)" if undated else "")


def _text_sentences(corpus: Corpus, conditions: Conditions, cite: Citations) -> Iterator[str]:
    language = conditions.language
    if corpus.text_parts not in ("", KEYWORDS):
        short = sum(bool(each.title) and len(each.text) <= len(each.title) + 1 for each in corpus.documents)
        titles = f" ({short:,} of a title alone)" if 0 < short < len(corpus.documents) else ""
        yield f"The documents consist of {corpus.text_parts}{titles}."
    model = Path(language.model or english_model.NAME).name
    steps = f"tokenised and tagged with {model} in" if language.trained else "tokenised with"
    stemmer = "Porter" if language.code == "en" else "Snowball"
    yield (
        f"The {LANGUAGES[language.code].title()} text was {steps} spaCy ({cite('honnibal2020')}), "
        f"and phrases with the same {stemmer} stems were scored as one."
    )
