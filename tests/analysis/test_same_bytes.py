import zipfile
from datetime import UTC, datetime

import pandas as pd

import gokin


def test_a_workbook_holds_no_time_of_writing(tmp_path):
    for name in "ab":
        gokin.save(pd.DataFrame({"gene": ["TP53"]}), tmp_path / f"{name}.xlsx")
    assert (tmp_path / "a.xlsx").read_bytes() == (tmp_path / "b.xlsx").read_bytes()
    properties = zipfile.ZipFile(tmp_path / "a.xlsx").read("docProps/core.xml").decode()
    assert f"{datetime.now(UTC):%Y-%m-%d}" not in properties
