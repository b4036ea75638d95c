"""Time snc-search, and print Markdown tables. Every store is temporary."""

import os
import platform
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

import psutil

SECTIONS = {
    "grid": ["semeval2017", "inspec", "nus"],
    "default": ["semeval2017", "inspec"],
    "large_map": ["semeval2017"],
    "neural": ["semeval2017"],
    "scale": ["inspec"],
    "stages": ["semeval2017"],
    "reading": ["inspec"],
    "tidying": ["semeval2017"],
    "features": ["example", "semeval2017", "inspec", "nus"],
}


def sources(names: str) -> list[str]:
    return [str(Path(name).resolve()) if Path(name).is_file() else name for name in names.split(",")]


def main() -> None:
    parser = ArgumentParser("python -m experiments.benchmark", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)}. Default: all.")
    parser.add_argument("--corpora", type=sources, metavar="A,B", help="Names or files, in place of each section's.")
    parser.add_argument("--only", choices=["ours", "plain"], help="One half of the section grid.")
    parser.add_argument("--repeats", type=int, default=3, help="For grid, default and large_map, which give medians.")
    options = parser.parse_args()
    if unknown := [name for name in options.sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}: choose from {', '.join(SECTIONS)}")

    memory = psutil.virtual_memory().total / 1e9
    print(f"{platform.system()}, {os.cpu_count()} cores, {memory:.0f} GB, Python {platform.python_version()}.")
    for name in options.sections or SECTIONS:
        section = import_module(f"experiments.benchmark.{name}")
        print(f"\n## {name}\n\n{section.__doc__.strip()}", flush=True)
        settings = {"repeats": options.repeats} if name in ("grid", "default", "large_map") else {}
        settings |= {"only": options.only} if name == "grid" else {}
        section.main(options.corpora or SECTIONS[name], **settings)


if __name__ == "__main__":
    main()
