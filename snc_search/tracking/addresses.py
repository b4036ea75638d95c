"""A server's address, and the part of it that may be shown and stored."""

import re

from snc_search.errors import InputError

_PARTS = re.compile(
    r"(?P<scheme>\w[\w+.-]*://)?(?P<user>[^/?#]*@)?(?P<host>[^/?#]*)(?P<path>[^?#]*)(?P<query>.*)", re.S
)


def without_credentials(address: str) -> str:
    """An @ in the path belongs to the path, as in a JupyterHub user's."""
    return _parts(address).expand(r"\g<scheme>\g<host>\g<path>")


def checked_address(address: str) -> str:
    """A password with a / or a ? in it would make part of itself the host."""
    parts = _parts(address)
    has_bad_port = re.search(r":(?!\d*$)[^\]]*$", parts["host"])
    if "@" in parts["query"] or ("@" in parts["path"] and (parts["user"] or has_bad_port)):
        raise InputError(
            "The MLflow server's address has an @ that may or may not end a password. Leave the credentials out, and "
            "set MLFLOW_TRACKING_USERNAME and MLFLOW_TRACKING_PASSWORD."
        )
    return address


def _parts(address: str) -> re.Match[str]:
    parts = _PARTS.fullmatch(address)
    assert parts  # every part may be empty
    return parts
