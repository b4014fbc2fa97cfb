"""The analysis commands. They run in a process of their own only where that is the point."""

import gzip
import io
import os
import pty
import select
import signal
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import gokin
from gokin.api.example import GENES, PROCESSES, STUDY
from tests.support import heed_ctrl_c, run_gokin


@pytest.fixture(autouse=True)
def in_a_project(example_db, tmp_path, monkeypatch):
    monkeypatch.setenv("GOKIN_DB", example_db)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "genes.txt").write_text("\n".join(GENES))
    (tmp_path / "terms.txt").write_text("\n".join(TERMS))
    (tmp_path / "study.csv.gz").write_bytes(STUDY.read_bytes())


@pytest.fixture(scope="module")
def human(example_db):
    return gokin.connect(example_db).dataset()


def piped(line, **options):
    return pd.read_csv(io.StringIO(run_gokin(*line.split(), **options).stdout), sep="\t")


TERMS = ["GO:0007166", "GO:0007267", "GO:0006281"]
PICTURES = {".png": b"\x89PNG", ".pdf": b"%PDF", ".svg": b"<?xml"}

# A command, its first columns, the Python call that must give the same, and cells of one row that are known:
# GO's names and edges, the processes that the example's genes were taken from, or those planted in its study.
SWEEP = [
    ("ic terms.txt", "term name ic", lambda d: d.ic(TERMS), {"term": TERMS[2], "name": "DNA repair"}),
    (
        "annotations genes.txt",
        "gene term",
        lambda d: d.annotations(GENES).assign(references=lambda one: one["references"].str.join("|")),
        {"gene": "XPA", "name": "nucleotide-excision repair, DNA incision"},
    ),
    ("genes genes.txt", "gene status id", lambda d: d.genes(GENES), {"gene": "BRCA1", "id": "P38398"}),
    (
        "graph terms.txt --plot g.svg",
        "term name parent",
        lambda d: d.term_graph(TERMS),
        {"term": "GO:0007166", "parent": "GO:0007165"},
    ),
    (
        "cluster genes.txt --plot a.png --plot silhouettes=b.pdf",
        "gene cluster",
        lambda d: d.cluster(GENES),
        {"gene": "MYH7", "label": "muscle filament sliding"},
    ),
    (
        "cluster terms.txt --k silhouette",
        "term cluster",
        lambda d: d.cluster(TERMS, k="silhouette"),
        {"term": TERMS[2], "label": "DNA repair"},
    ),
    (
        "categorize genes.txt --categories processes --plot a.png",
        "gene category score",
        lambda d: d.categorize(GENES, "processes"),
        {"gene": "HK1", "category": "Metabolism"},
    ),
    (
        "categories enzymes",
        "category term name",
        lambda d: d.categorizer("enzymes").terms(),
        {"term": "GO:0016787", "name": "hydrolase activity"},
    ),
    ("threshold --measure lin", "measure threshold", lambda d: d.threshold("lin"), {"measure": "lin"}),
    (
        "enrich genes.txt --test elim --reduce --plot a.png",
        "term name aspect p_value p_adjusted",
        lambda d: d.enrich(GENES, test="elim", reduce=True),
        {"name": "muscle filament sliding", "direction": "enriched"},
    ),
    (
        "enrich study.csv.gz --max-p 0.01 --plot bars=a.png",
        "term name list",
        lambda d: d.enrich(STUDY, max_p=0.01),
        {"list": "up", "name": "defense response to virus"},
    ),
    (
        "gsea study.csv.gz --max-p 0.01 --plot a.png",
        "term name",
        lambda d: d.gsea(STUDY, max_p=0.01),
        {"name": "oxidative phosphorylation"},
    ),
    (
        "neighbours genes.txt --top 2",
        "gene neighbour",
        lambda d: d.neighbours(GENES, top=2),
        {"gene": "TNNT2", "rank": 2},
    ),
    (
        "features genes.txt --components",
        "gene PC1 PC2",
        lambda d: d.features(GENES, components=True).reset_index(),
        {"gene": "HK1"},
    ),
    (
        "sim terms terms.txt --plot graph=g.png",
        "term GO:0007166",
        lambda d: d.term_similarity(TERMS).reset_index(),
        {"term": TERMS[2], TERMS[2]: 1},
    ),
    (
        "sim genes BRCA1 RAD51 --explain",
        "term_a name_a term_b",
        lambda d: d.explain("BRCA1", "RAD51"),
        {"term_a": "GO:0000724", "term_b": "GO:0000724", "score": 1},
    ),
    (
        "sim genes genes.txt --min-score 0.7",
        "gene_a gene_b score",
        lambda d: pd.concat(d.gene_matrix(GENES).edges(0.7)),
        {"gene_a": "PFKM", "gene_b": "PFKL"},
    ),
    ("methods", "option name", lambda d: gokin.methods(), {"name": "lin", "citation": "Lin 1998"}),
]


@pytest.mark.parametrize(
    ("line", "columns", "call", "known"),
    [pytest.param(*one, id=one[0], marks=[pytest.mark.slow] * ("--plot" in one[0])) for one in SWEEP],
)
def test_a_command_prints_what_python_gives(line, columns, call, known, human, tmp_path):
    found = piped(line)
    assert list(found.columns[: len(columns.split())]) == columns.split()
    assert known in found[list(known)].to_dict("records")
    expected = pd.read_csv(io.StringIO(call(human).to_csv(index=False)))
    pd.testing.assert_frame_equal(found, expected, check_dtype=False, atol=1e-6)
    for picture in (tmp_path / word.split("=")[-1] for word in line.split() if word[-4:] in PICTURES):
        assert picture.read_bytes().startswith(PICTURES[picture.suffix])


def test_options_reach_the_api(example_db):
    line = "sim genes - --aspect BP,MF --exclude-evidence IEA --ic genes"
    line += " --measure simic --combine funsim-max --weights MF=2"
    found = piped(line, stdin=", ".join(GENES[:5]) + ", no-such-gene").set_index("gene")
    dataset = gokin.connect(example_db).dataset(aspect=["BP", "MF"], exclude_evidence="IEA", ic="genes")
    expected = dataset.gene_similarity(
        [*GENES[:5], "no-such-gene"], measure="simic", combine="funsim-max", weights={"MF": 2}
    )
    assert list(found.index) == list(found.columns) == list(expected.index)
    np.testing.assert_allclose(found, expected, atol=1e-6)


def test_standard_error_has_the_account_and_the_settings():
    done = run_gokin("sim", "genes", "-", stdin="TP53\nmdm2\n2-Sep\n")
    for part in (
        "2 of 3 matched",
        "1 by symbol ignoring case",
        "spreadsheet damage: 2-Sep",
        "ontology 2019-01-27",
        "measure lin",
    ):
        assert part in done.stderr


def test_pairs_and_sets(human, tmp_path):
    (tmp_path / "pairs.csv").write_text("protein1,protein2,weight\nTP53,MDM2,0.9\nHK1,no-such-gene,0.1\n")
    np.testing.assert_allclose(
        piped("sim genes --pairs pairs.csv")["score"],
        [human.gene_similarity(["TP53", "MDM2"]).iat[0, 1], np.nan],
    )
    (tmp_path / "sets.gmt").write_text(
        "".join(f"{name}\t\t" + genes.replace(" ", "\t") + "\n" for name, genes in PROCESSES.items())
    )
    expected = human.set_similarity({name: genes.split() for name, genes in PROCESSES.items()})
    np.testing.assert_allclose(piped("sim sets sets.gmt").set_index("set"), expected, atol=1e-6)


def test_the_output_of_cluster_feeds_enrich_and_evaluate():
    clusters = run_gokin("cluster", "genes.txt", "--k", "3").stdout
    assert set(piped("enrich -", stdin=clusters)["list"]) == {1, 2, 3}
    assert piped("evaluate - --plot s.png", stdin=clusters)["size"].tolist() == [16, 16, 16]


@pytest.mark.parametrize(("extension", "name"), [("json", "JSON"), ("parquet", "Parquet")])
def test_a_result_in_a_format_that_is_no_list_is_refused(human, tmp_path, extension, name):
    gokin.save(human.cluster(GENES), tmp_path / f"clusters.{extension}")
    with pytest.raises(gokin.InputError, match=f"this is (a )?{name}"):
        human.enrich(tmp_path / f"clusters.{extension}")


def test_category_enrichment_and_accuracy(tmp_path):
    (tmp_path / "repair.txt").write_text(PROCESSES["DNA repair"])
    (tmp_path / "own.txt").write_text("-repair\nGO:0006281\n-muscle\nGO:0006936\n")
    piped(
        "categorize repair.txt --categories own.txt --background genes.txt "
        "--test shuffle --enrichment e.tsv --plot expected=e.svg"
    )
    found = pd.read_csv("e.tsv", sep="\t")
    assert found[["category", "study_count", "background_size"]].iloc[0].tolist() == [
        "repair",
        16,
        len(GENES),
    ]
    assert {"mean", "sd", "z"} <= set(found)
    assert piped("accuracy - --categories own.txt", stdin="BRCA1\trepair\nMYH7\tmuscle\n")["mcc"].iloc[0] == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sim genes missing.txt", "missing.txt: no such file"),
        ("categorize genes.txt --categories processes --direction sideways", "enriched, depleted"),
        ("categorize genes.txt --categories processes --seed 1", "without --test shuffle"),
        ("categorize genes.txt --categories processes --measure slim --ic zhang", "no meaning with slim"),
        ("sim genes", "either a LIST or --all"),
        ("sim genes terms.txt", "nothing matches"),
        ("sim genes genes.txt -o out.docx", "must be one of tsv"),
        ("sim genes genes.txt --pairs genes.txt", "does not go with --pairs"),
        ("sim genes --all --scheduler tcp://127.0.0.1:1 -o m.npy", "only Zarr"),
        ("cluster genes.txt --plot tree=a.png", "choose from heatmap"),
        ("enrich genes.txt --dataset mouse", "choose from human"),
    ],
)
def test_bad_input_exits_2_with_the_cause(line, message):
    done = run_gokin(*line.split(), status=2)
    assert message in done.stderr
    assert not done.stdout


@pytest.mark.parametrize("line", ["ic", "sim genes genes.txt genes.txt", "sim genes --all --min-score 0.5"])
@pytest.mark.slow
def test_a_closed_pipe_ends_quietly(line):
    command = [sys.executable, "-m", "gokin", *line.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        process.stdout.close()
        assert "Error" not in process.stderr.read()
    assert process.returncode == 0


def on_a_terminal(line, until=None):
    """Run a command on a pseudo-terminal, and press Ctrl-C once `until` appears."""
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "100"}
    command, seen = [sys.executable, "-m", "gokin", *line.split()], b""
    with subprocess.Popen(
        command, stdout=theirs, stderr=theirs, env=environment, preexec_fn=heed_ctrl_c
    ) as process:
        while process.poll() is None or select.select([ours], [], [], 0)[0]:
            seen += os.read(ours, 65536) if select.select([ours], [], [], 0.05)[0] else b""
            if until and until.encode() in seen:
                process.send_signal(signal.SIGINT)
                until = None
    os.close(ours)
    os.close(theirs)
    return process.returncode, seen.decode()


@pytest.mark.slow
def test_a_terminal_gets_a_readable_table():
    status, screen = on_a_terminal("sim genes genes.txt")
    assert (status, "\t" in screen) == (0, False)
    assert "Showing 48 of 48 rows and" in screen


@pytest.mark.slow
def test_long_work_shows_progress_and_stops_cleanly(tmp_path):
    status, screen = on_a_terminal("sim genes --all --combine optimal -o all.npy", until="Scoring")
    assert (status, "Traceback" in screen) == (130, False)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["genes.txt", "study.csv.gz", "terms.txt"]


@pytest.mark.slow
def test_the_demo_ignores_the_users_database(tmp_path, monkeypatch):
    monkeypatch.setenv("GOKIN_DB", str(tmp_path / "mine"))
    done = run_gokin("demo", "-o", "demo")
    scores = pd.read_csv(io.StringIO(done.stdout), sep="\t", index_col=0)
    assert scores.at["BRCA1", "BRCA2"] > scores.at["BRCA1", "MYH7"]
    assert all(part in done.stderr for part in ("CC BY 4.0", "simulated", "defense response to virus"))
    assert pd.read_csv("demo/demo-study.csv").equals(pd.read_csv(STUDY))
    assert not (tmp_path / "mine").exists()
    assert run_gokin("demo", "-o", "demo").stdout == done.stdout


@pytest.mark.slow
def test_it_works_and_refuses_clearly_under_a_memory_cap(tmp_path):
    def capped(line):
        command = ["bash", "-c", f'ulimit -v 6000000 && exec "$0" -m gokin {line}', sys.executable]
        return subprocess.run(command, capture_output=True, text=True)

    assert "DNA repair" in capped("term GO:0006281").stdout
    (tmp_path / "bomb.gz").write_bytes(gzip.compress(b"TP53\n" * 2_000_000) * 1000)  # 10 GB
    refusal = capped("enrich bomb.gz")
    assert (refusal.returncode, "limit" in refusal.stderr) == (2, True)


@pytest.mark.slow
def test_short_commands_import_no_heavy_library():
    """Start-up is most of their time."""

    def imported(*arguments):
        done = subprocess.run(
            [sys.executable, "-X", "importtime", "-m", "gokin", *arguments],
            capture_output=True,
            text=True,
            check=True,
        )
        return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}

    assert not imported("--help") & {"numpy", "neo4j", "rich"}
    imported("sim", "genes", "genes.txt")
    assert not imported("sim", "genes", "genes.txt") & {"pandas", "pyarrow", "ladybug", "pydantic"}
    imported("enrich", "genes.txt")
    heavy = {"pandas", "pyarrow", "ladybug", "pydantic", "numba", "scipy", "rich", "matplotlib"}
    assert not imported("enrich", "genes.txt") & heavy
    assert not imported("enrich", "study.csv.gz", "--reduce", "-o", "themes.csv") & heavy


def test_shell_completion(monkeypatch):
    for name, value in {
        "_GOKIN_COMPLETE": "complete_bash",
        "COMP_WORDS": "gokin categori",
        "COMP_CWORD": "1",
    }.items():
        monkeypatch.setenv(name, value)
    assert run_gokin().stdout.split() == ["categorize", "categories"]
