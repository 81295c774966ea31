"""Reads the labelled examples of trolls and of ordinary accounts."""

from pathlib import Path

import polars as pl

from content_market.common.errors import UserError
from content_market.common.markup import RETWEET_PREFIX
from content_market.common.sampling import shuffled
from content_market.readers.tables import read_table
from content_market.style.cleaning import copy_key, without_artefacts
from content_market.style.evaluation import take_in_turns

FEWEST_EXAMPLES = 10
# An example without an account stands for one of its own.
LABELLED_ACCOUNT = pl.coalesce("account", pl.col("key").cast(pl.String))
_CHARACTERS_OF_A_CLASS = 6_000_000
_TABLES = {".csv", ".tsv", ".xlsx", ".parquet", ".json", ".jsonl", ".gz"}
# FiveThirtyEight's files hold trolls only, and are known by this column.
_IRA_MARK = "external_author_id"
_TRUTHS = {
    **dict.fromkeys(["1", "1.0", "true", "t", "yes", "y", "troll"], True),
    **dict.fromkeys(["0", "0.0", "false", "f", "no", "n", "ordinary"], False),
}


def read_labels(path: Path) -> pl.DataFrame:
    """`text`, `is_troll` and `account`, from one table or from a folder of them."""
    files = [path] if path.is_file() else sorted(filter(_is_table, path.iterdir()))
    if not files:
        raise UserError(f"{path} holds no table. Give `troll_labels` a file, or a folder of CSVs.")
    labels = pl.concat(map(_read_file, files))
    if not labels["is_troll"].any():
        raise UserError(
            f"{path} has one class only: no row is a troll's. "
            "Add posts by trolls, with is_troll set to 1."
        )
    return labels


def usable_examples(labels: pl.DataFrame, seed: int) -> pl.DataFrame:
    """Distinct, cleaned texts that are in one class only, with their `key`, in a seeded order."""
    text = pl.col("text")
    examples = (
        labels.select(without_artefacts(text), "is_troll", pl.col("account").str.to_lowercase())
        .filter(~text.str.contains(RETWEET_PREFIX))
        .with_columns(key=copy_key(text))
        .filter(pl.col("key").is_not_null(), pl.col("is_troll").n_unique().over("key") == 1)
        .sort(shuffled(pl.col("key"), seed), "account", "text")
        .unique("key", keep="first", maintain_order=True)
    )
    if examples["is_troll"].sum() < FEWEST_EXAMPLES:
        raise UserError(
            f"`troll_labels` has {examples['is_troll'].sum()} distinct posts by trolls, without "
            f"retweets and texts that are in both classes. Give at least {FEWEST_EXAMPLES}, and "
            "thousands if you can."
        )
    return pl.concat(
        take_in_turns(one_class, LABELLED_ACCOUNT, characters=_CHARACTERS_OF_A_CLASS)
        for one_class in examples.partition_by("is_troll")
    )


def _is_table(path: Path) -> bool:
    return path.suffix.lower() in _TABLES and not path.name.startswith((".", "~"))


def _read_file(path: Path) -> pl.DataFrame:
    table = read_table(
        path,
        required=["text"],
        optional=["is_troll", "account", "language", "retweet"],
        aliases={"text": ["content"], "account": ["author", "username", "user_id"]},
        line="line",
    ).drop_nulls("text")
    if _IRA_MARK in table and table["is_troll"].is_null().all():
        # Russian posts would teach the model that a language is a troll's mark.
        table = table.filter(language="English", retweet="0").with_columns(is_troll=pl.lit("1"))
    if table.height and table["is_troll"].is_null().all():
        raise UserError(f"{path} has no column is_troll. Add it: 1 for a troll's post, else 0.")
    truths = table["is_troll"].str.to_lowercase().replace_strict(_TRUTHS, default=None)
    if (bad := table.filter(truths.is_null())).height:
        raise UserError(
            f"{path}, line {bad['line'][0]}: is_troll is {bad['is_troll'][0] or ''!r:.40}. "
            "Use 1 or true for a troll's post, and 0 or false for another."
        )
    return table.select("text", truths.cast(pl.Boolean), "account")
