"""A study as people save it gives the result of the clean file."""

import gzip

import pytest

import gokin
from gokin.api.example import STUDY

TEXT = gzip.decompress(STUDY.read_bytes()).decode()


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(
    "above",
    [
        "# Exported: 2016-06-20\n# Source: TP53\n",
        "Exported: 2016-06-20\nContrast: TP53 against control\n\n",
        "Table S1. Differential expression\n# genes: 4000\n",
    ],
)
def test_lines_above_the_header_change_nothing(human, above, separator):
    found = human.study(gokin.Upload("study.csv", (above + TEXT.replace(",", separator)).encode()))
    assert (found.kind, found.lists) == ("study", human.study(STUDY).lists)
