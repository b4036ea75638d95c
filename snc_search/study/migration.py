"""Plans of earlier store formats. Each is migrated as it is read, and saved so when its search next runs."""

import re
from typing import Any

from snc_search.codec import digest


def migrated(plan: dict[str, Any]) -> dict[str, Any]:
    return _from_format_1(plan) if "format" not in plan else plan


def _from_format_1(plan: dict[str, Any]) -> dict[str, Any]:
    plan = plan | {"identity": digest(plan["corpus"], plan["space"], plan["conditions"])}
    # It cut a server's address at the last @, so one with an e-mail address in its path now names another host.
    # What follows such an @ does not end in a port, so an address that does is whole.
    if plan["server"] and not re.fullmatch(r"\w+://[^/]+:\d+/?", plan["server"]):
        return plan | {"server": "", "doubted_server": plan["server"]}
    return plan
