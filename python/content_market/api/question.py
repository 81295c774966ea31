"""What the text of a lead means in one build."""

from dataclasses import dataclass
from typing import Self

import polars as pl
from duckdb import DuckDBPyRelation

from content_market.common.errors import UserError
from content_market.leads.inputs import Inputs
from content_market.leads.questions import members_in
from content_market.leads.series import Series
from content_market.readers.groups import named_groups, refuse_overlap
from content_market.settings import Settings
from content_market.settings.question import ROLES, is_outside, sides_of


@dataclass(frozen=True)
class Question:
    """The cause and the effect, by the names that the marts give them."""

    sides: dict[str, Series]
    built: Inputs
    settings: Settings

    @classmethod
    def of(cls, lead: str, built: Inputs, settings: Settings) -> Self:
        pairs = built.variant_pairs.filter(pl.col("variant").is_in(["main", "comparison"]))
        known = {
            name: Series(group, measure)
            for name, group, measure in pairs["cause", "cause_group", "cause_measure"].rows()
        }
        if not isinstance(lead, str):
            raise UserError('Give the lead as text, such as "H1" or "a.supply -> b.supply".')
        if len(stated := pairs.filter(pl.col("hypothesis").str.to_lowercase() == lead.lower())):
            return cls(
                {name: known[name] for name in stated["cause", "effect"].row(0)}, built, settings
            )

        compared = pairs.filter(variant="comparison")["cause_group"].unique().sort()
        groups = [*settings.groups, *(name for name in compared if name.lower() not in ROLES)]
        try:
            texts = sides_of(lead, lead, vars(settings) | {"groups": groups})
        except ValueError as error:
            raise UserError(f"The lead cannot be tested: {error}.") from None
        sides = {}
        for text in texts:
            group, _, measure = text.rpartition(".")
            if is_outside(text) and text not in known:
                raise UserError(f"The build has no outside series `{text}` in its `hypotheses`.")
            name = text if is_outside(text) else f"{group}_{measure}"
            is_built = is_outside(text) or group in ROLES
            sides[name] = cls._series_named(built, name) if is_built else Series(group, measure)
        return cls(sides, built, settings)

    @staticmethod
    def _series_named(built: Inputs, name: str) -> Series:
        rows = built.variant_pairs.filter(variant="main", cause=name)
        return Series(*rows["cause_group", "cause_measure"].row(0))

    @property
    def stored_key(self) -> tuple[str, ...] | None:
        """The build's own test of this pair, if it has one."""
        cause, effect = self.sides
        variants = set(self.built.variant_pairs.filter(cause=cause, effect=effect)["variant"])
        is_compared = all(map(self._is_compared, self.sides.values()))
        variant = "comparison" if is_compared else "main"
        return (variant, cause, effect) if variant in variants else None

    def members(self, users: DuckDBPyRelation) -> pl.DataFrame:
        """The `user_group` and `account` of those on either side, from `dim_users`."""
        accounts = users.select("user_id, username").order("user_id").pl()
        accounts = accounts.with_columns(account=pl.int_range(pl.len(), dtype=pl.Int32))
        named = named_groups(users, self.settings.model_copy(update={"hypotheses": {}}))
        members = {}
        for series in (each for each in self.sides.values() if each.measure != "outside"):
            if series.group in self.settings.groups:
                everyone = named.join(accounts, on="user_id")
            else:
                variant = "comparison" if self._is_compared(series) else "main"
                everyone = members_in(self.built, variant).join(accounts, on="account")
            own = everyone.filter(user_group=series.group)
            members[series.group] = own.select("user_group", "user_id", "account")
        if len(members) == 2:
            ids = {group: set(own["user_id"]) for group, own in members.items()}
            refuse_overlap(" -> ".join(self.sides), ids, accounts)
        return pl.concat(members.values())

    def _is_compared(self, series: Series) -> bool:
        return series.group not in (*ROLES, *self.settings.groups) and series.measure != "outside"
