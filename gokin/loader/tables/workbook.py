"""The cells of an xlsx workbook, as the text that a person sees in them."""

import io
import re
import zipfile
import zlib
from datetime import date, datetime, time
from typing import IO

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from gokin import limits
from gokin.errors import InputError, a_few
from gokin.loader.opening import CHUNK_BYTES, check_size
from gokin.notices import log

_COLUMN = re.compile(rb"""\sr=["']([A-Za-z]+)\d""")
_ROW = re.compile(rb"""\sr=["'][A-Za-z]*(\d{1,12})""")
_STRING_COUNT = re.compile(rb"""\suniqueCount=["'](\d{1,20})""")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)


def read_sheet(content: bytes, file: str) -> list[tuple[str, ...]]:
    """Return every row of the first visible sheet that holds anything."""
    try:
        _check_archive(content, file)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as workbook:
            names = [
                sheet.name
                for sheet in workbook.sheets_metadata
                if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
            ]
            for name in names:
                if rows := workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(
                    skip_empty_area=False
                ):
                    if len(names) > 1:
                        log.info(f"{file}: read sheet {name!r} of {a_few(names)}")
                    return [tuple(map(cell_text, row)) for row in rows]
    except InputError:
        raise
    except (CalamineError, *_ZIP_ERRORS) as error:
        raise InputError(f"the workbook is damaged or truncated ({error})", file=file) from None
    return []


def cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return value.isoformat() if isinstance(value, date) else str(value).replace("\xa0", " ").strip()


def _check_archive(content: bytes, file: str) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if not any(name.lower().endswith("workbook.xml") for name in archive.namelist()):
            cause = "this is a zip archive but no xlsx workbook; unpack it, or save it as xlsx or as text"
            raise InputError(cause, file=file)
        check_size(file, sum(part.file_size for part in archive.infolist()), len(content), limits.TABLE_BYTES)
        for part in archive.infolist():
            with archive.open(part) as stream:
                if _cells_spanned(stream) > limits.TABLE_CELLS:
                    cause = f"a sheet spans more than the limit of {limits.TABLE_CELLS:,} cells"
                    raise InputError(cause, file=file)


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
