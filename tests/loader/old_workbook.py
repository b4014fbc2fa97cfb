"""Write the least that makes an Excel 97 workbook: one sheet of text, in a compound file."""

import struct

_END, _FREE = 0xFFFFFFFE, 0xFFFFFFFF
_SECTORS = 8  # of 512 bytes. A shorter stream would belong in the mini stream


def _record(kind, content=b""):
    return struct.pack("<HH", kind, len(content)) + content


def _start(kind):
    return _record(0x809, struct.pack("<HHHHII", 0x600, kind, 0, 1997, 0, 0))


def _entry(name, kind, child, first, size):
    title = f"{name}\0".encode("utf-16-le")
    return struct.pack("<64sHBBIII36xIQ", title, len(title), kind, 1, _FREE, _FREE, child, first, size)


def old_workbook(rows):
    def head(offset):
        return _start(5) + _record(0x85, struct.pack("<IHBB4s", offset, 0, 4, 0, b"Hits")) + _record(10)

    cells = b"".join(
        _record(0x204, struct.pack("<HHHHB", row, column, 0, len(text), 1) + text.encode("utf-16-le"))
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
    )
    stream = (head(len(head(0))) + _start(16) + cells + _record(10)).ljust(512 * _SECTORS, b"\0")
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16xHHHHH6x10I", 62, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, _END, 0, _END, 0, 0
    )
    chain = struct.pack(f"<{2 + _SECTORS}I", 0xFFFFFFFD, _END, *range(3, 2 + _SECTORS), _END)
    entries = _entry("Root Entry", 5, 1, _END, 0) + _entry("Workbook", 2, _FREE, 2, len(stream))
    return header.ljust(512, b"\xff") + chain.ljust(512, b"\xff") + entries.ljust(512, b"\0") + stream
