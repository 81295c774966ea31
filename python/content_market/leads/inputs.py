"""Everything that the tests of a build read, which is kept so that they can be run again."""

from dataclasses import dataclass, field, fields

import polars as pl

from content_market.leads.outside import by_name
from content_market.leads.study import find_leads
from content_market.leads.variants import Variants
from content_market.readers.outside import SCHEMA
from content_market.settings import Settings


@dataclass(frozen=True)
class Inputs:
    """Each field is the table of the model that has its name after `int_`."""

    variants: pl.DataFrame
    variant_pairs: pl.DataFrame
    variant_groups: pl.DataFrame
    variant_buckets: pl.DataFrame
    lead_posts: pl.DataFrame
    lead_topics: pl.DataFrame
    outside_series: pl.DataFrame = field(default_factory=SCHEMA.to_frame)

    @classmethod
    def names(cls) -> list[str]:
        return [each.name for each in fields(cls)]

    @property
    def pairs(self) -> pl.DataFrame:
        return self.variant_pairs.join(self.variants, on="variant")

    @property
    def counted(self) -> Variants:
        outside = by_name(self.outside_series)
        return Variants(self.lead_posts, self.variant_groups, self.variant_buckets, outside)

    def find_leads(self, settings: Settings) -> dict[str, pl.DataFrame]:
        return find_leads(self.pairs, self.counted, self.lead_topics, settings)
