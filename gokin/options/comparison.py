"""The options of `diff`."""

from gokin.errors import InputError
from gokin.options.enrichment import TermTestOptions
from gokin.options.records import Options, option
from gokin.options.themes import SIGNIFICANT
from gokin.spelling import spelled


class ComparedReleases(Options):
    from_: str | int | None = option(
        None, "The release to start from, by its number or its pinned name.", metavar="RELEASE"
    )
    to: str | int | None = option(None, "The release to end at. Default: the current one.", metavar="RELEASE")

    def check(self) -> None:
        if self.from_ is None:
            raise InputError(
                f"name the release to start from with {spelled('from_')}; `gokin history` lists them",
                option="from_",
            )


class DiffOptions(TermTestOptions):
    max_p: float = option(
        SIGNIFICANT, "A significant term's greatest adjusted p.", metavar="P", least=0, most=1
    )
    genes: bool = option(False, "List what changed for each gene, and not for each term.")
