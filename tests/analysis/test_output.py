import io
import json
import shutil
import zipfile
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import zarr
from python_calamine import CalamineWorkbook

import gokin
from gokin import GokinError, InputError
from gokin.analytics.similarity import tiles
from gokin.api.example import GENES
from gokin.output import matrices
from gokin.output.matrices import write_text

NAMES = [
    '=HYPERLINK("x")',
    "+1",
    "-2",
    "@sum",
    "SEPT2",
    "068724",
    'a "b"\tc\\d',
    "line\nbreak",
    "a,b;c",
    "nan",
]
GUARDED = [f"'{name}" for name in NAMES[:4]] + NAMES[4:]


@pytest.fixture
def table():
    frame = pd.DataFrame({"gene": NAMES, "score": np.linspace(-1, 1, len(NAMES))})
    frame.attrs = {"ontology": "2019-01-27"}
    return frame


@pytest.mark.parametrize(("extension", "separator"), [("tsv", "\t"), ("csv", ",")])
def test_text_tables_keep_names_whole_and_inert(table, tmp_path, extension, separator):
    gokin.save(table, tmp_path / f"t.{extension}")
    back = pd.read_csv(tmp_path / f"t.{extension}", sep=separator, dtype={"gene": str}, keep_default_na=False)
    assert back["gene"].tolist() == GUARDED
    np.testing.assert_allclose(back["score"], table["score"], rtol=1e-14)


def test_xlsx_holds_names_as_text(table, tmp_path):
    gokin.save(table, tmp_path / "t.xlsx")
    book = CalamineWorkbook.from_path(tmp_path / "t.xlsx")
    assert [
        row[0] for row in book.get_sheet_by_name("result", load_merged_cells=False).to_python()[1:]
    ] == NAMES
    assert book.get_sheet_by_name("about", load_merged_cells=False).to_python() == [
        ["ontology", "2019-01-27"]
    ]
    assert b"<f>" not in zipfile.ZipFile(tmp_path / "t.xlsx").read("xl/worksheets/sheet1.xml")


def test_json_and_parquet_hold_the_settings(table, tmp_path):
    gokin.save(table, tmp_path / "t.json")
    gokin.save(table, tmp_path / "t.parquet")
    assert json.loads((tmp_path / "t.json").read_text()) == {
        "metadata": table.attrs,
        "rows": table.to_dict("records"),
    }
    back = pd.read_parquet(tmp_path / "t.parquet")
    assert (back["gene"].tolist(), back.attrs) == (NAMES, table.attrs)


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "t.xlsx").write_text("old")
    with pytest.raises(InputError, match="write tsv or parquet"):
        gokin.save(pd.DataFrame({"genes": ["x" * 40_000]}), tmp_path / "t.xlsx")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("t.xlsx", "old")]


def test_scores_as_text_equal_pythons():
    rng = np.random.default_rng(0)
    scores = np.float32(
        rng.normal(size=(len(NAMES), len(NAMES))) * 10.0 ** rng.integers(-4, 5, (len(NAMES), 1))
    )
    scores[0, :4] = np.nan, 0, 1, 9.9999999
    write_text([scores[:3], scores[3:]], ["gene", *NAMES], NAMES, stream := io.BytesIO(), "\t")
    back = pd.read_csv(io.BytesIO(stream.getvalue()), sep="\t", index_col=0, dtype=str, keep_default_na=False)
    assert list(back.index) == list(back.columns) == GUARDED
    np.testing.assert_allclose(
        back.replace("", "nan").astype(float), np.round(scores.astype(float), 6), atol=1.01e-6, rtol=0
    )
    assert back.iloc[0, :4].tolist() == ["", "0.000000", "1.000000", "10.000000"]


@pytest.mark.parametrize("others", [None, GENES[:30]])
def test_every_matrix_format_holds_the_same_scores(human, tmp_path, others, monkeypatch):
    monkeypatch.setattr(tiles, "_BAND_CELLS", 1)
    genes = [*GENES, "no-such-gene", *human.genes()["id"][:30]]
    whole, matrix = human.gene_similarity(genes, others), human.gene_matrix(genes, others).with_tile_size(25)
    for extension in ("tsv", "parquet", "npy", "zarr", "zarr"):
        matrix.save(tmp_path / f"m.{extension}")
    np.testing.assert_allclose(pd.read_csv(tmp_path / "m.tsv", sep="\t", index_col=0), whole, atol=1e-6)
    np.testing.assert_array_equal(pd.read_parquet(tmp_path / "m.parquet").set_index("gene"), whole)
    np.testing.assert_array_equal(np.load(tmp_path / "m.npy"), whole)
    np.testing.assert_array_equal(zarr.open_array(tmp_path / "m.zarr")[:], whole)
    labels = {"metadata": whole.attrs, "rows": genes, "columns": others or genes}
    assert (
        json.loads((tmp_path / "m.labels.json").read_text())
        == dict(zarr.open_array(tmp_path / "m.zarr").attrs)
        == labels
    )

    matrix.save(tmp_path / "edges.parquet", min_score=0.5)
    edges = pd.read_parquet(tmp_path / "edges.parquet")
    wanted = whole.to_numpy() >= 0.5
    rows, columns = np.nonzero(wanted if others else np.triu(wanted, 1))
    expected = zip(
        whole.index[rows], whole.columns[columns], whole.to_numpy()[rows, columns].tolist(), strict=True
    )
    assert sorted(edges.iloc[:, :3].itertuples(index=False, name=None)) == sorted(expected)


def test_an_interrupted_zarr_resumes_and_refuses_other_settings(human, tmp_path, monkeypatch):
    path, matrix, made = tmp_path / "m.zarr", human.gene_matrix(GENES).with_tile_size(16), []
    tiles_at = tiles.Comparison.tiles_at

    def until_the_fourth(comparison, corner, workers):
        made.append(corner)
        if len(made) == 4:
            raise KeyboardInterrupt
        return tiles_at(comparison, corner, workers)

    monkeypatch.setattr(tiles.Comparison, "tiles_at", until_the_fourth)
    with pytest.raises(KeyboardInterrupt):
        matrix.save(path)
    assert [one.name for one in tmp_path.iterdir()] == ["m.zarr.unfinished"]
    with pytest.raises(InputError, match="other data or settings"):
        human.gene_matrix(GENES, measure="wang").with_tile_size(16).save(path)
    matrix.save(path)
    assert len(made) == 7  # the six tiles of a 3 × 3 triangle, and the interrupted one again
    assert [one.name for one in tmp_path.iterdir()] == ["m.zarr"]
    monkeypatch.undo()
    np.testing.assert_array_equal(zarr.open_array(path)[:], human.gene_similarity(GENES))


def test_what_cannot_fit_is_refused_before_it_starts(human, tmp_path, monkeypatch):
    matrix = human.gene_matrix()
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10**9))
    for name, options in [("m.npy", {}), ("m.zarr", {}), ("m.tsv", {}), ("edges.tsv", {"min_score": 0.1})]:
        with pytest.raises(InputError, match=r"the disk has 1\.0 GB free"):
            matrix.save(tmp_path / name, **options)
    with pytest.raises(InputError, match="as xlsx"):
        matrix.save(tmp_path / "m.xlsx")
    monkeypatch.setattr(matrices, "MATRIX_CELLS", 10**8)
    with pytest.raises(InputError, match="in memory"):
        matrix.to_frame()
    assert not list(tmp_path.iterdir())


def test_a_folder_that_is_not_zarr_is_never_replaced(human, tmp_path):
    (tmp_path / "mine.zarr").mkdir()
    with pytest.raises(GokinError, match="not a Zarr array"):
        human.gene_matrix(GENES).save(tmp_path / "mine.zarr")
