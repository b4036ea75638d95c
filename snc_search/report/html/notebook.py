"""A page within a notebook, whose own scripts and styles must not meet the page's."""

import html

ALLOWED = "allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox"


def framed(page: str) -> str:
    return (
        f'<iframe srcdoc="{html.escape(page)}" sandbox="{ALLOWED}" style="width:100%;height:760px;border:0"></iframe>'
    )
