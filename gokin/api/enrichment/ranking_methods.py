"""A dataset's methods that test rankings, and summarise tables of terms."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    pass

from gokin.api.dataset_base import DatasetBase


class RankingMethods(DatasetBase):
    pass
