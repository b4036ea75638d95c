"""Markdown tables, a row at a time."""


def header(*columns: str) -> None:
    print()
    row(*columns)
    print("|---|" + "--:|" * (len(columns) - 1), flush=True)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def ratio(one: float, other: float) -> str:
    return f"{one / other:.1f}×"
