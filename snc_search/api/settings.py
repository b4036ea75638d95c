"""How work is run. None of it changes a result."""

import os
from dataclasses import dataclass
from pathlib import Path

from snc_search.study.definition.plan import Plan
from snc_search.study.store import Store
from snc_search.tracking.addresses import checked_address, without_credentials


@dataclass(frozen=True)
class Settings:
    store: Store
    tracking_uri: str | None = None
    share_texts: bool = False
    wordnet: str | Path | None = None
    results: str | Path | None = None

    def server(self, plan: Plan | None = None) -> str:
        """The server named now, or else before, or else the environment's, which may also supply credentials."""
        usual, before = os.environ.get("MLFLOW_TRACKING_URI", ""), plan.server if plan else ""
        return checked_address(self.tracking_uri or (usual if before in ("", without_credentials(usual)) else before))
