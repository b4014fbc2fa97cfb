"""The commands `enrich` and `sets`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from gokin.cli.groups import DatasetChoice, grouped
from gokin.cli.options import Background, Output, writable_as
from gokin.cli.pictures import EnrichmentPlot, TermPictureOptions, draw
from gokin.cli.printing import emit, print_provenance, standard_output
from gokin.errors import InputError
from gokin.limits import TABLE_BYTES
from gokin.options.enrichment import EnrichmentOptions, ExportOptions
from gokin.options.formats import TABLE_FORMATS
from gokin.options.studies import StudyOptions
from gokin.options.tables import BackgroundTableOptions, TableOptions
from gokin.sources import Upload

app = typer.Typer()


def by_stem(sources: list[str]) -> dict[str, str]:
    """Name each of several files by its stem, unless two share one."""
    stems = [Path(source).stem for source in sources]
    return dict(zip(stems if len(set(stems)) == len(stems) else sources, sources, strict=True))


def _rereadable(source: str | None) -> Any:
    """Several lists are read again for a picture, and standard input can be read only once."""
    return Upload("standard input", sys.stdin.buffer.read(TABLE_BYTES + 1)) if source == "-" else source


@app.command()
@grouped
def enrich(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="TABLE...", help="Gene lists, a study's whole table, markers or clusters."),
    ],
    *,
    background: Background = None,
    how: EnrichmentOptions,
    reading: StudyOptions,
    names: TableOptions,
    background_table: BackgroundTableOptions,
    plot: EnrichmentPlot = None,
    pictures: TermPictureOptions,
    output: Output = None,
    data: DatasetChoice,
) -> None:
    """Find the GO terms that are enriched in a list or a study.

    A whole study's hits are its rows with an adjusted p up to 0.05, in the lists `up` and `down`, and its
    background is the genes that it tested. A table of markers or clusters gives one list a group.
    """
    if reading.groups and len(sources) > 1:
        raise InputError("--groups takes one table")
    given = {"background": background, **reading.keywords, **names.keywords, **background_table.keywords}
    with data.opened() as dataset:
        options = how.keywords
        if len(sources) == 1:
            genes: Any = dataset.study(sources[0], sets=options.pop("sets"), **given)
        else:
            genes = {name: _rereadable(source) for name, source in by_stem(sources).items()}
            options |= given | {"background": _rereadable(background), "sets": _rereadable(how.sets)}
        found = drawn = dataset.enrichment(genes, **options)
        if plot and pictures.themes and not how.reducing:
            drawn = dataset.enrichment(genes, **options | {"reduce": True})
    emit(found, output)
    draw(plot, lambda: drawn, pictures.top)


@app.command()
@grouped
def sets(
    source: Annotated[str | None, typer.Argument(metavar="LIST", help="Keep only these genes.")] = None,
    *,
    how: ExportOptions,
    table: TableOptions,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            callback=writable_as(("gmt", *TABLE_FORMATS)),
            help="Write here, as gmt, or by extension as a table of terms and genes.",
        ),
    ] = None,
    data: DatasetChoice,
) -> None:
    """Write the dataset's terms as gene sets, in GMT format."""
    with data.opened() as dataset:
        found = dataset.sets(table.of(source), **how.keywords)
    if output is None:
        with standard_output() as stream:
            found.save(stream)
    else:
        found.save(output)
    print_provenance(found.attrs)
