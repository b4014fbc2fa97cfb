"""Write gene sets in GMT format: on each line a name, a description, and then the genes."""

from collections.abc import Mapping
from typing import BinaryIO

from gokin.output.cells import delimited_cells


def write_gmt(sets: Mapping[str, list[str]], descriptions: Mapping[str, str], stream: BinaryIO) -> None:
    for name, genes in sets.items():
        stream.write(("\t".join(delimited_cells([name, descriptions[name], *genes], "\t")) + "\n").encode())
