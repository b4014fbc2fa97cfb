"""How large an input may be. Each limit is far above real use, and is checked while reading."""

MB = 1024**2
GB = 1024**3

LINE_BYTES = 4 * MB

# Sizes once unpacked. The all-species gene2go, about 10 GB, is filtered while it streams.
TABLE_BYTES = 256 * MB
ONTOLOGY_BYTES = 512 * MB
ANNOTATION_BYTES = 64 * GB
DOWNLOAD_BYTES = 32 * GB

# Real GO files unpack to between 5 and 30 times their size. Small files may pack as well as they like.
PACKING_RATIO = 200
PACKING_RATIO_FROM_BYTES = 32 * MB

LIST_ITEMS = 1_000_000
TABLE_ROWS = 5_000_000
TABLE_CELLS = 10_000_000
ONTOLOGY_LINES = 10_000_000
ANNOTATIONS_KEPT = 50_000_000


def table_size(most_bytes: int | None) -> tuple[int, int]:
    """The most rows and cells. A lower limit on bytes lowers them, since short cells take the most memory."""
    if most_bytes is None:
        return TABLE_ROWS, TABLE_CELLS
    return min(TABLE_ROWS, most_bytes // 100), min(TABLE_CELLS, most_bytes // 24)


def size_text(size: int) -> str:
    """Spell a limit for a message."""
    unit, name = (GB, "GB") if size >= GB else (MB, "MB") if size >= MB else (1, "bytes")
    return f"{size // unit:,} {name}"
