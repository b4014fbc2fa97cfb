"""The columns that a table's preview marks."""

from gokin.api.example import GENES
from tests.pages.test_json_api import serving


def test_both_of_a_screens_tests_are_marked_as_p_values(example_db):
    tests = ["neg|p-value", "neg|fdr", "pos|p-value", "pos|fdr"]
    rows = [["id", *tests, "neg|lfc"], *([gene, "0.001", "0.01", "0.99", "1", "-2"] for gene in GENES)]
    asked = {"source": "\n".join(map("\t".join, rows)), "table": "study"}
    with serving(example_db) as client:
        columns = client.post("/api/preview", json=asked).json()["columns"]
    assert [one["name"] for one in columns if "p_column" in one["roles"]] == tests
