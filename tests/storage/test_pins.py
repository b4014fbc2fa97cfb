"""Earlier releases, and pins. A release's expected answer is the one that it gave while it was current."""

import json
import shutil

import pytest

import gokin
from gokin import InputError
from gokin.store.engines import writing
from gokin.store.kept import ROLLBACKS
from tests.storage.small import ROWS, analysis, go, graph, write_gaf
from tests.support import run_gokin

DELETE_ONE = f"MATCH (:Gene {{id: 'a'}})-[r:ANNOTATED_WITH]->(:Term {{id: '{go(4)}'}}) DELETE r"


def further_releases(db, files, count):
    for number in range(count):
        db.load(write_gaf(files.gaf, [*ROWS, (f"new{number}", 1)]))


@pytest.mark.slow
def test_a_pin_outlasts_seven_releases_and_the_cache(loaded, files, tmp_path, monkeypatch):
    def printed(*more):
        arguments = ["-", "--db", loaded.store.address, *more]
        runs = [
            run_gokin(*command, *arguments, stdin="a\nb\ng1\n") for command in (["sim", "genes"], ["enrich"])
        ]
        return [(done.stdout, done.stderr) for done in runs]

    loaded.cypher(DELETE_ONE, write=True)
    before, before_printed, before_graph = analysis(loaded), printed(), graph(loaded)
    assert "Release 2 is pinned as paper" in run_gokin("pin", "paper", "--db", loaded.store.address).stdout
    loaded.refresh(files.second, repair=True)
    further_releases(loaded, files, ROLLBACKS + 1)
    monkeypatch.setenv("GOKIN_CACHE", str(tmp_path / "another cache"))
    with writing(loaded.store):  # a reader that took the lock would wait here for ever
        assert analysis(loaded, at="paper") == analysis(loaded, at=2) == before != analysis(loaded)
        assert printed("--at", "paper") == before_printed

    history = loaded.history().drop_duplicates("release").set_index("release")
    # The current release and five before it, the pinned one, and two that need no further source.
    assert history.index[history["kept"]].tolist() == [9, 8, 7, 6, 5, 4, 3, 2, 1]
    assert history.loc[2, "pins"] == "paper"
    assert history.index[history["pinned_bytes"] > 0].tolist() == [2]

    loaded.copy(tmp_path / "archive", at="paper")
    with gokin.connect(tmp_path / "archive") as archive:
        assert graph(archive) == before_graph
        assert analysis(archive) == analysis(archive, at="paper") == before

    space = sum(loaded.store.archive_sizes().values())
    assert loaded.unpin("paper").unpinned == {"paper": 2}
    assert sum(loaded.store.archive_sizes().values()) < space
    with pytest.raises(
        InputError, match=r"release 2 is no longer kept; these are kept: 9 \(GO 2021-01-01\), 8"
    ):
        loaded.dataset(at=2)


def test_what_names_no_release_is_refused_with_those_that_are_there(loaded, files):
    loaded.refresh(files.second)
    assert loaded.pin("old", at=1).pinned == {"old": 1}
    assert not loaded.pin("old", at="1").pinned
    for at in (3, 0, -1, "new", "", "9" * 5000):
        with pytest.raises(InputError, match=r"2 \(GO 2021-01-01\), 1 \(GO 2020-01-01; pinned as old\)"):
            loaded.dataset(at=at)
    for name, cause in [("old", "already pins release 1"), ("2024", "digits alone"), ("a b", "cannot name")]:
        with pytest.raises(InputError, match=cause):
            loaded.pin(name)
    with pytest.raises(InputError, match="choose from old"):
        loaded.unpin("new")
    with pytest.raises(gokin.GokinError, match="only for the current release"):
        loaded.dataset(at="old").neighbours(top=1, write=True)
    told = json.loads(run_gokin("unpin", "old", "--json", "--db", loaded.store.address).stdout)
    assert (told["unpinned"], told["release"]) == ({"old": 1}, 2)


def test_a_release_that_was_dropped_or_rolled_back_can_still_be_read(embedded, files):
    first = analysis(embedded)
    embedded.refresh(files.second)
    second = analysis(embedded)
    embedded.rollback()
    embedded.drop("genes")
    assert (analysis(embedded, at=1), analysis(embedded, at=2)) == (first, second)


def test_a_pinned_release_that_has_lost_a_file_names_it(embedded, files, tmp_path, monkeypatch):
    embedded.pin("paper")
    [terms] = embedded.store.folder.path.glob("*-terms.parquet")
    embedded.refresh(files.second)
    shutil.move(terms, tmp_path / "backup")
    monkeypatch.setenv("GOKIN_CACHE", str(tmp_path / "another cache"))
    with pytest.raises(gokin.GokinError, match=f"{terms.name} is missing"):
        embedded.dataset(at="paper")
    shutil.move(tmp_path / "backup", terms)
    assert embedded.dataset(at="paper").attrs["ontology"] == "2020-01-01"
