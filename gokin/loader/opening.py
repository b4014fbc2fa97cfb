"""A source's bytes, unpacked and within the limits. Imports nothing heavy: every command starts here."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import IO

lazy from charset_normalizer import from_bytes

from gokin import limits
from gokin.errors import InputError
from gokin.loader.urls import is_url, public_url
from gokin.sources import Source, Upload

# No longer than the longest line allowed, so only a line that spans chunks can be too long.
CHUNK_BYTES = limits.LINE_BYTES

ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_GZIP = b"\x1f\x8b"
_NOT_TEXT = {
    ZIP: "a zip archive or a workbook; unpack it, or save it as text",
    _GZIP: "gzipped twice; unpack it once",
    _OLD_OFFICE: "an old or password-protected Office file; save it as xlsx or as text",
    b"BZh91AY": "packed with bzip2; unpack it, or use gzip",
    b"\xfd7zXZ": "packed with xz; unpack it, or use gzip",
    b"\x28\xb5\x2f\xfd": "packed with zstd; unpack it, or use gzip",
    b"PAR1\x15": "a Parquet file; save it as TSV or xlsx",
    b"%PDF-": "a PDF document; save its content as text",
    b"{\\rtf": "rich text (RTF); save it as plain text",
}
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # in order of trust, since nearly any bytes are valid cp1252
_JSON = re.compile(rb'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')
WEB_PAGE = re.compile(rb"\s*<(!doctype html|html|head|body)\b", re.IGNORECASE)


def source_name(source: Source) -> str:
    """What messages call the source."""
    if isinstance(source, Upload):
        return source.name
    name = "standard input" if source == "-" else os.fspath(source)
    if is_url(name.strip()):
        return public_url(name)
    start, _, query = name.partition("?")  # of a URL that lacks its scheme
    return f"{start}?…" if "=" in query else name


def read_chunks(source: Source, most_bytes: int | None) -> Iterator[bytes]:
    """Yield the content, gunzipped if need be. With `most_bytes` None, its size has no cap."""
    name = source_name(source)
    try:
        with _open(source) as file:
            packed = _CountingReader(file)
            stream = gzip.GzipFile(fileobj=packed) if packed.start == _GZIP else packed
            size = 0
            while chunk := stream.read(CHUNK_BYTES):
                size += len(chunk)
                if most_bytes is not None:
                    check_size(source, size, packed.count, most_bytes)
                yield chunk
    except EOFError:
        raise InputError("the gzip data is truncated; fetch the file again", file=name) from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"the gzip data is damaged ({error})", file=name) from None
    except FileNotFoundError:
        advice = "; download it first" if is_url(name.strip()) else ""
        raise InputError(f"no such file{advice}", file=name) from None
    except OSError as error:
        raise InputError(f"cannot be read: {(error.strerror or str(error)).lower()}", file=name) from None


def read_whole(source: Source) -> Upload:
    """Hold a table in memory, for readers that look at it twice. Standard input can be read only once."""
    name = source_name(source)
    content = b"".join(read_chunks(source, limits.TABLE_BYTES))
    if content.startswith(_GZIP):
        _refuse_other_content(content, name)
    return replace(source, content=content) if isinstance(source, Upload) else Upload(name, content)


def is_workbook(start: bytes) -> bool:
    return start.startswith((ZIP, _OLD_OFFICE))


def decoded(upload: Upload) -> str:
    """A table's text, with LF for every line end."""
    _refuse_other_content(upload.content.removeprefix(b"\xef\xbb\xbf"), upload.name)
    readings = from_bytes(upload.content, cp_isolation=_ENCODINGS, threshold=1.0)
    best = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    if best is None or "\0" in (text := str(best)):
        raise InputError(
            "this is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8", file=upload.name
        )
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def long_line_error(name: str, line: int) -> InputError:
    cause = f"the line is longer than the limit of {limits.size_text(limits.LINE_BYTES)}"
    return InputError(cause, file=name, line=line)


def check_size(source: Source, size: int, packed_size: int, most_bytes: int) -> None:
    name, own_limit = source_name(source), source.most_bytes if isinstance(source, Upload) else None
    most_bytes = min(most_bytes, own_limit or most_bytes)
    if size > most_bytes:
        raise InputError(f"the content is larger than the limit of {limits.size_text(most_bytes)}", file=name)
    if not own_limit and size > max(limits.PACKING_RATIO_FROM_BYTES, limits.PACKING_RATIO * packed_size):
        raise InputError(
            f"unpacks to more than the limit of {limits.PACKING_RATIO} times its size; "
            "if the file is sound, unpack it first",
            file=name,
        )


def line_blocks(chunks: Iterable[bytes], name: str) -> Iterator[tuple[int, bytes]]:
    """Yield blocks of whole UTF-8 lines, each with the number of its first line.

    Every kind of line end becomes LF. Only the file's last line can lack one.
    """
    line, rest = 1, b""
    for number, chunk in enumerate(chunks):
        if number == 0:
            chunk = chunk.removeprefix(b"\xef\xbb\xbf")
            _refuse_other_content(chunk, name)
            if chunk.startswith((b"\xff\xfe", b"\xfe\xff")):
                raise InputError("this is UTF-16 text; save it as UTF-8", file=name)
        chunk = rest + chunk
        held = b""
        if b"\r" in chunk:
            if chunk.endswith(b"\r"):  # its LF may open the next chunk
                chunk, held = chunk[:-1], b"\r"
            chunk = chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if len(chunk) > limits.LINE_BYTES and chunk.find(b"\n", 0, limits.LINE_BYTES + 1) < 0:
            raise long_line_error(name, line)
        end = chunk.rfind(b"\n") + 1
        block, rest = chunk[:end], chunk[end:] + held
        if block:
            yield line, _checked_text(block, name, line)
            line += block.count(b"\n")
    if rest:
        yield line, _checked_text(rest.replace(b"\r", b"\n"), name, line)


def _refuse_other_content(start: bytes, name: str) -> None:
    for signature, kind in _NOT_TEXT.items():
        if start.startswith(signature):
            raise InputError(f"this is {kind}", file=name)
    if _JSON.match(start):
        raise InputError("this is JSON; give the data as OBO, TSV, CSV or xlsx", file=name)
    if WEB_PAGE.match(start):
        raise InputError("this is an HTML page, probably from a failed download", file=name)


def _checked_text(block: bytes, name: str, line: int) -> bytes:
    position = block.find(b"\0")
    if position < 0:
        try:
            if not block.isascii():
                block.decode()
            return block
        except UnicodeDecodeError as error:
            position = error.start
    cause = f"this is not UTF-8 text (byte 0x{block[position]:02x}); save it with the UTF-8 encoding"
    raise InputError(cause, file=name, line=line + block.count(b"\n", 0, position))


def _open(source: Source) -> AbstractContextManager[IO[bytes]]:
    if isinstance(source, Upload):
        return io.BytesIO(source.content)
    return nullcontext(sys.stdin.buffer) if source == "-" else Path(source).expanduser().open("rb")


class _CountingReader(io.RawIOBase):
    """Shows a stream's first bytes and counts those read. A pipe can neither seek nor tell."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._unread = self.start = file.read(2)
        self.count = 0

    def read(self, size: int = -1, /) -> bytes:
        first, self._unread = self._unread[:size], self._unread[size:]
        data = first + self._file.read(size - len(first))
        self.count += len(data)
        return data
