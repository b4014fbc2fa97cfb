"""Until `report` takes the record in gokin.options.similarity."""

from dataclasses import dataclass
from typing import Any

from gokin.options import similarity


@dataclass(frozen=True, kw_only=True)
class GeneScoring(similarity.GeneScoring):
    @property
    def options(self) -> Any:
        return self.keywords
