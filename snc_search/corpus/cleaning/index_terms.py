"""Keywords that an indexer assigned, known by their qualifiers, brackets or check tags."""

import re

# The subheadings of MeSH, by the National Library of Medicine.
_QUALIFIER = (
    "abnormalities|administration & dosage|adverse effects|agonists|analogs & derivatives|analysis"
    "|anatomy & histology|antagonists & inhibitors|biosynthesis|blood supply|blood|cerebrospinal fluid"
    "|chemical synthesis|chemically induced|chemistry|classification|complications|congenital|contraindications"
    "|cytology|deficiency|diagnosis|diagnostic imaging|diagnostic use|diet therapy|drug effects|drug therapy"
    "|economics|education|embryology|enzymology|epidemiology|ethics|ethnology|etiology|genetics"
    "|growth & development|history|immunology|injuries|innervation|instrumentation|isolation & purification"
    "|legislation & jurisprudence|manpower|metabolism|methods|microbiology|mortality|nursing"
    "|organization & administration|parasitology|pathogenicity|pathology|pharmacokinetics|pharmacology|physiology"
    "|physiopathology|poisoning|prevention & control|psychology|radiation effects|radiography|radionuclide imaging"
    "|radiotherapy|rehabilitation|secondary|secretion|standards|statistics & numerical data|supply & distribution"
    "|surgery|therapeutic use|therapy|toxicity|transmission|transplantation|trends|ultrasonography|ultrastructure"
    "|urine|utilization|veterinary|virology"
).replace("&", "(?:&|&amp;|and)")
_END = r"(?= ?(?:[;,|\n]|$))"
_QUALIFIERS = re.compile(
    rf"(?:/\*?(?:{_QUALIFIER})){{1,20}}{_END}"  # PubMed
    rf"| \[(?:\*?(?:{_QUALIFIER})(?:, )?){{1,20}}\]| ?\[checkword\]"  # Cochrane
    rf"|/[a-z]{{2}}(?:, [a-z]{{2}}){{0,20}} \[[A-Z][^\[\]]{{1,300}}\]"  # Ovid
    rf"|(?: -- (?i:{_QUALIFIER})){{1,20}}{_END}"  # CINAHL
)
# Zoological Record: "Aves [Habitat; Hedges] [Survival; ]."
_BRACKETED = re.compile(r"[a-z ]\] \[[A-Z]|[;/] \]|[a-z] \[[A-Z][^\[\]]{1,300}\]\.$")
# What indexers add to nearly every record, in MeSH and Emtree.
_CHECK_TAG = re.compile(
    r"(?im)(?:^|[;,|]) ?\*?(?:humans|middle aged|nonhuman|priority journal|controlled study|major clinical study)"
    r" ?(?:[;,|]|$)"
)


def has_check_tag(cell: str) -> bool:
    return bool(_CHECK_TAG.search(cell))


def index_terms(cell: str) -> list[str]:
    """The cell's terms without qualifiers and brackets, or none if it has neither."""
    if cell.islower() and "*" not in cell:  # an author's "screening/diagnosis"
        return []
    if _BRACKETED.search(cell) and not _QUALIFIERS.search(cell):
        terms = re.split(r"[\[\];\n]| / ", cell)
    elif (bare := _QUALIFIERS.sub(";", cell)) != cell:
        terms = re.split(r"[;|\n]", bare)
    else:
        return []
    return list(dict.fromkeys(filter(None, (term.strip(" .,*") for term in terms))))
