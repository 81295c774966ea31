"""What text may go into a package. A column or setting that is not listed here stays out."""

import hashlib
import re
from dataclasses import dataclass
from typing import Any, Self

import polars as pl

from content_market.common.errors import UserError
from content_market.leads.inputs import Inputs
from content_market.leads.questions import members_in
from content_market.report.market import Market
from content_market.settings import Settings
from content_market.settings.question import ROLES, USERS
from content_market.share import FEWEST_ACCOUNTS

_WITHHELD = "withheld"
_TEXT_COLUMNS = {
    *("variant", "family", "check_name", "description", "topic_set", "hypothesis", "name"),
    *("cause", "effect", "cause_group", "effect_group", "cause_measure", "effect_measure"),
    *("user_group", "left_out_group", "verdict", "pattern", "status", "control", "controls"),
}
_TEXT_SETTINGS = {
    *("analyses", "roles", "demand", "compare_by", "bucket", "since", "until", "languages"),
    *("timezone", "precision", "topic_level", "groups", "hypotheses", "topic_queries"),
}
# Any other value of these may be a path, or a module of the user's.
_PUBLIC_NAMES = {
    "encoder": r"auto|word_average|tweet2vec|given|sentence-transformers/[\w.-]+",
    "encoder_revision": r"[0-9a-f]+",
    "clustering": r"[a-z_]+",
}


def without_private_text(table: pl.DataFrame) -> pl.DataFrame:
    texts = (name for name, dtype in table.schema.items() if "String" in str(dtype))
    return table.drop(name for name in texts if name not in _TEXT_COLUMNS)


@dataclass(frozen=True)
class Privacy:
    """`handles` are the members' ids and usernames."""

    handles: set[str]

    @classmethod
    def of(cls, market: Market) -> Self:
        names = market.query("select unnest([user_id, username]) as name from dim_users")["name"]
        return cls(set(map(_as_handle, names.drop_nulls())))

    def refuse_handles_as_groups(self, built: Inputs) -> None:
        members = pl.concat([members_in(built, variant) for variant in ("main", "comparison")])
        for name, size in members.group_by("user_group").len().sort("user_group").rows():
            if size < FEWEST_ACCOUNTS and _as_handle(name) in self.handles and name not in ROLES:
                raise UserError(
                    f"The group “{name}” has the name of an account, which a package must not "
                    "hold. Rename it in `groups`, or choose another `compare_by`, and build again."
                )

    def post_ids(self, ids: pl.Series) -> pl.Series:
        """An id that is an address, as on Bluesky or Mastodon, names its author: it is hashed."""
        places = ids.str.contains("[/@]").arg_true()
        digests = [hashlib.sha256(each.encode()).hexdigest() for each in ids.gather(places)]
        return ids.clone().scatter(places, digests) if digests else ids

    def settings(self, stored: dict[str, Any]) -> dict[str, Any]:
        defaults = Settings().model_dump(mode="json") | {"output": None}
        public = {
            name: self._public(value, keeps_text=name in _TEXT_SETTINGS)
            for name, value in stored.items()
            # The outside series go by these names in the package too.
            if value != defaults.get(name) and name != "controls"
        }
        return stored | public | _public_names(stored)

    def encoder(self, run: dict[str, Any]) -> dict[str, Any]:
        return _public_names({name: run[name] for name in ("encoder", "encoder_revision")})

    def _public(self, value: Any, *, keeps_text: bool) -> Any:
        if isinstance(value, dict) and keeps_text:
            return {key: self._public(each, keeps_text=key != USERS) for key, each in value.items()}
        if isinstance(value, list):
            return [self._public(each, keeps_text=keeps_text) for each in value]
        if isinstance(value, str) and keeps_text and _as_handle(value) not in self.handles:
            return re.sub(r"@[\w.@-]+", _WITHHELD, value)
        return _WITHHELD if isinstance(value, str | dict) else value


def _public_names(values: dict[str, Any]) -> dict[str, str]:
    return {
        name: values[name] if re.fullmatch(pattern, values[name]) else _WITHHELD
        for name, pattern in _PUBLIC_NAMES.items()
        if values.get(name)
    }


def _as_handle(name: str) -> str:
    return name.lstrip("@").casefold()
