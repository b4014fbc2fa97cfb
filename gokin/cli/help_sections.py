"""A command's help, with the options that many commands share under headings of their own."""

import re
from typing import Any

from gokin.cli.conversion import PlainCommand

# By the module that declares an option.
SECTIONS = {
    "gokin.options.studies": "Table",
    "gokin.options.tables": "Table",
    "gokin.options.similarity": "Scoring",
    "gokin.options.dataset": "Dataset",
    "gokin.cli.groups": "Dataset",
}


class SectionedCommand(PlainCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {
            title: [] for title in ("Arguments", "Options", *SECTIONS.values())
        }
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                if parameter.param_type_name == "argument":
                    sections["Arguments"].append((re.sub(r" <.*>$", "", record[0]), record[1]))
                else:
                    sections[getattr(parameter, "rich_help_panel", None) or "Options"].append(record)
        for title, rows in sections.items():
            if rows:
                with formatter.section(f"{title} options" if title in SECTIONS.values() else title):
                    formatter.write_dl(rows)
