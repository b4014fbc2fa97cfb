"""Annotation files of every format, read into one shape."""

from gokin.loader.annotations.reading import read_annotations, stream_gaf

__all__ = ["read_annotations", "stream_gaf"]
