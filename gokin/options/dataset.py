"""The options that say how a dataset is analysed, whatever the analysis."""

from typing import Any

from gokin.errors import InputError
from gokin.options.methods import INFORMATION
from gokin.options.records import Options, Words, option
from gokin.spelling import spelled


class RelationOptions(Options):
    relations: Words | None = option(
        None, "From is_a, part_of and regulates. Default: is_a,part_of.", metavar="NAMES", many=True
    )


class ReleaseOptions(Options):
    at: str | int | None = option(
        None,
        "A kept release, by its number or pinned name. Default: the current one.",
        metavar="RELEASE",
        label="Release",
    )


class ViewOptions(RelationOptions):
    aspect: Words | None = option(
        None, "BP, MF, CC, several with commas, or all. Default: BP.", metavar="NAMES", many=True
    )
    evidence: Words | None = option(
        None, "Use only these evidence codes, or groups such as experimental.", metavar="CODES", many=True
    )
    exclude_evidence: Words | None = option(
        None,
        "Leave these evidence codes or groups out, besides ND.",
        metavar="CODES",
        many=True,
        label="Evidence to leave out",
    )
    exclude_qualifiers: Words | None = option(
        None,
        "Leave these qualifiers out, such as contributes_to.",
        metavar="NAMES",
        many=True,
        label="Qualifiers to leave out",
    )
    all_objects: bool = option(False, "Count RNAcentral and ComplexPortal objects among the genes.")
    ic: str | None = option(None, "The kind of IC. Default: annotations.", choices=INFORMATION)
    ic_from: Any = option(
        None, "Take the IC from a dataset, a table from `gokin ic`, or a GAF.", metavar="DATASET|FILE"
    )
    threads: int | None = option(None, "How many threads to use. Default: every core.", least=1, most=1024)
    min_matched: float = option(
        0.2,
        "Stop if under this share of a list's names match. 0 never stops.",
        least=0,
        most=1,
        label="Least share of names matched",
    )

    def check(self) -> None:
        if self.ic_from is not None and self.ic and not INFORMATION[self.ic].uses_annotations:
            raise InputError(
                f"{spelled('ic', self.ic)} needs no corpus; {spelled('ic_from')} goes with annotations "
                f"or genes",
                option="ic_from",
            )


class DatasetOptions(ViewOptions, ReleaseOptions):
    pass


class DatasetName(Options):
    dataset: str | None = option(None, "The dataset. Optional while there is only one.")
