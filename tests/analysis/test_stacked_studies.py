"""Tables that hold every tested gene once for each group."""

import numpy as np
import pandas as pd
import pytest


@pytest.fixture(scope="module")
def stacked(human):
    """The same 1,200 genes twice. In each group the first 50 rise, and the next 50 fall."""
    genes = human.genes()["id"][:1200]
    p = np.r_[[1e-9] * 100, np.linspace(0.1, 1, 1100)]
    one = pd.DataFrame({"names": genes, "logfoldchanges": np.tile(np.repeat([1, -1], 50), 12), "pvals": p})
    return pd.concat([one.assign(group=name, pvals_adj=p) for name in "ab"], ignore_index=True)


def test_unfiltered_markers_are_tested_against_their_own_genes(human, stacked):
    found = human.study(stacked)
    assert (found.kind, found.attrs["list_sizes"]) == ("markers", {"a": 50, "b": 50})
    assert set(found.background) == set(stacked["names"])
    assert human.study(stacked[stacked["pvals"] < 0.5]).background is None


def test_stacked_contrasts_keep_the_genes_that_fall(human, stacked):
    found = human.study(stacked.rename(columns={"group": "Contrast"}))
    assert found.attrs["list_sizes"] == dict.fromkeys(["a up", "a down", "b up", "b down"], 50)
