"""The cells of an xlsx or xls workbook, as the text that a person sees in them."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from typing import IO

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from gokin import limits
from gokin.errors import InputError
from gokin.loader.opening import CHUNK_BYTES, ZIP, check_size
from gokin.sources import Upload

_COLUMN = re.compile(rb"""\sr=["']([A-Za-z]+)\d""")
_ROW = re.compile(rb"""\sr=["'][A-Za-z]*(\d{1,12})""")
_STRING_COUNT = re.compile(rb"""\suniqueCount=["'](\d{1,20})""")


class Workbook:
    """`sheets` are the visible ones that hold anything."""

    def __init__(self, upload: Upload) -> None:
        self._file = upload.name
        with _reading(self._file):
            if upload.content.startswith(ZIP):
                _check_archive(upload)
            with CalamineWorkbook.from_filelike(io.BytesIO(upload.content)) as book:
                self._sheets, cells = {}, 0
                for one in book.sheets_metadata:
                    if one.typ == SheetTypeEnum.WorkSheet and one.visible == SheetVisibleEnum.Visible:
                        sheet = book.get_sheet_by_name(one.name, load_merged_cells=False)
                        if sheet.end is not None:
                            self._sheets[one.name] = sheet
                            cells += (sheet.end[0] + 1) * (sheet.end[1] + 1)
                            _check_cells(cells, upload)
        self.sheets = list(self._sheets)
        if not self.sheets:
            raise InputError("the workbook is empty", file=upload.name)

    def rows(self, sheet: str, most: int | None = None) -> list[tuple[str, ...]]:
        with _reading(self._file):
            cells = self._sheets[sheet].to_python(skip_empty_area=False, nrows=most)
        return [tuple(map(cell_text, row)) for row in cells]


@contextmanager
def _reading(file: str) -> Iterator[None]:
    try:
        yield
    except InputError, KeyboardInterrupt, SystemExit:
        raise
    except BaseException as error:  # calamine's panics are no Exception
        cause = f"the workbook is damaged, truncated or protected by a password ({error})"
        raise InputError(cause, file=file) from None


def cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return value.isoformat() if isinstance(value, date) else str(value).replace("\xa0", " ").strip()


def _check_archive(upload: Upload) -> None:
    with zipfile.ZipFile(io.BytesIO(upload.content)) as archive:
        if not any(name.lower().endswith("workbook.xml") for name in archive.namelist()):
            cause = "this is a zip archive but no xlsx workbook; unpack it, or save it as xlsx or as text"
            raise InputError(cause, file=upload.name)
        size = sum(part.file_size for part in archive.infolist())
        check_size(upload, size, len(upload.content), limits.TABLE_BYTES)
        for part in archive.infolist():
            with archive.open(part) as stream:
                _check_cells(_cells_spanned(stream), upload)


def _check_cells(cells: int, upload: Upload) -> None:
    if cells > (most := limits.table_size(upload.most_bytes)[1]):
        raise InputError(f"the workbook spans more than the limit of {most:,} cells", file=upload.name)


def _cells_spanned(xml: IO[bytes]) -> int:
    """calamine allocates a sheet's whole rectangle, so two far-flung cells could exhaust the memory."""
    rows = columns = strings = 1
    overlap = b""
    while chunk := xml.read(CHUNK_BYTES):
        chunk = overlap + chunk
        overlap = chunk[-50:]
        rows = max([rows, *map(int, _ROW.findall(chunk))])
        columns = max([columns, *map(_column_number, set(_COLUMN.findall(chunk)))])
        strings = max([strings, *map(int, _STRING_COUNT.findall(chunk))])
    return max(rows * columns, strings)


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters[:8].upper():
        number = 26 * number + letter - ord("A") + 1
    return number
