"""Whether RI measures what it claims, and which pipelines reach it."""

import numpy as np
import pandas as pd


def ri_validity(trials: pd.DataFrame) -> pd.DataFrame:
    """Spearman's correlation of RI with how far the null models moved: (L_null − L) / L_null and (T_null − T) / T_null.

    The partial correlation holds the other of the two fixed. Each connected network counts once, and the
    tables of several searches may be joined.
    """
    from scipy.stats import spearmanr

    columns = ["ri", "path_length", "null_path_length", "transitivity", "null_transitivity"]
    networks = trials[trials.connected.fillna(False) & (trials.null_transitivity > 0)].drop_duplicates(columns)
    gaps = {name: 1 - networks[name] / networks[f"null_{name}"] for name in ("path_length", "transitivity")}
    values = pd.DataFrame({"ri": networks.ri, **gaps})
    table = pd.DataFrame(np.nan, list(gaps), ["spearman", "p", "partial"]).assign(networks=len(values))
    if len(values) > 3 and (values.nunique() > 1).all():
        rho, p = spearmanr(values)
        with np.errstate(divide="ignore", invalid="ignore"):
            held_fixed = rho[0, [2, 1]]
            partial = (rho[0, 1:] - held_fixed * rho[1, 2]) / np.sqrt((1 - held_fixed**2) * (1 - rho[1, 2] ** 2))
        table[["spearman", "p", "partial"]] = np.column_stack([rho[0, 1:], p[0, 1:], partial])
    return table


def flows(trials: pd.DataFrame) -> pd.DataFrame:
    """A row for each network: its extractor, its measure and how it ended. The Sankey diagram draws these."""
    networks = trials.assign(network=trials.pipeline.str.rpartition(" / ")[0]).drop_duplicates("network")
    end = np.select([networks.ri > 0, networks.ri == 0], ["RI > 0", "RI = 0"], networks.state)
    return networks.assign(end=end).sort_values("trial")[["extractor", "measure", "end"]].reset_index(drop=True)
