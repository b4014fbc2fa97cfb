"""The options of a picture."""

from gokin.options.records import Options, option


class PictureOptions(Options):
    top: int | None = option(
        None,
        "How many terms, themes or sets a picture shows. Default: as many as read well.",
        least=1,
        most=1000,
    )
