"""Test every pair of every variant, and correct for having asked so often."""

import os
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import polars as pl
from scipy.stats import false_discovery_control
from threadpoolctl import threadpool_limits

from content_market.common.progress import progress_bar
from content_market.leads import tables
from content_market.leads.findings import Row
from content_market.leads.inquiry import IN_FULL, Inquiry
from content_market.leads.tables import KEY
from content_market.leads.variants import Variants
from content_market.settings import Settings

# Each thread holds one pair's posts several times over.
_MOST_THREADS = 4


def find_leads(
    pairs: pl.DataFrame, variants: Variants, topics: pl.DataFrame, settings: Settings
) -> dict[str, pl.DataFrame]:
    """The frames of `tables`, with q-values and verdicts.

    `pairs` is `int_variant_pairs` with each variant's columns. `topics` has each `topic_id`,
    whether it `is_overlay` and, where it shares posts with others, the `positions` of its posts.
    """
    found = _findings(pairs, variants, topics, settings)
    # A robustness check is a study of its own. Any other family is corrected as one, and in each
    # the user's own hypotheses are corrected apart from the pairs that are tested unasked.
    is_check = pl.col("family") == "robustness"
    study = pl.when(is_check).then("variant").otherwise("family")
    q_value = _q_values().over(study, "is_own_hypothesis")
    tests = found["topics"].sort(*KEY, "topic_id").with_columns(q_value=q_value)
    pooled = tests.join(topics.filter(~pl.col("is_overlay")), on="topic_id", how="semi")
    significant = (
        pl.concat([pooled.filter(~is_check), tests.filter(is_check)])
        .filter(pl.col("q_value") < settings.significance)
        .group_by(KEY)
        .agg(topics_significant=pl.len().cast(pl.Int32))
    )
    # A lead in a few topics is diluted over all of them, and is no ground for a no.
    is_in_doubt = (pl.col("verdict") == "not_supported") & (pl.col("topics_significant") > 0)
    verdicts = (
        found["pair"]
        .join(pairs.drop(*tables.FAMILY, "reach_seconds"), on=KEY)
        .join(significant, on=KEY, how="left")
        .sort(KEY)
        .with_columns(pl.col("topics_significant").fill_null(0), q_value=q_value)
        .with_columns(
            verdict=pl.when(is_in_doubt).then(pl.lit("too_little_data")).otherwise("verdict")
        )
    )
    return {
        "pairs": _with_changes(verdicts),
        "topics": tests.filter(~is_check),
        **{name: found[name] for name in ("controls", "curves", "episodes")},
    }


def _findings(
    pairs: pl.DataFrame, variants: Variants, topics: pl.DataFrame, settings: Settings
) -> dict[str, pl.DataFrame]:
    ways: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    # The published pairs take longest, so they start first.
    for pair in pairs.sort(~pl.col("family").is_in(IN_FULL), *KEY).iter_rows(named=True):
        ways[pair["variant"], *sorted([pair["cause"], pair["effect"]])].append(pair)
    inquiries = [
        Inquiry(both, variants, topics.sort("topic_id"), settings) for both in ways.values()
    ]

    rows: dict[str, list[Row]] = {name: [] for name in tables.SCHEMAS}
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        with (
            threadpool_limits(1),
            progress_bar("Testing leads", total=len(pairs), unit="pairs") as bar,
        ):
            for inquiry, both in zip(inquiries, pool.map(Inquiry.run, inquiries), strict=True):
                for pair, findings in zip(inquiry.ways, both, strict=True):
                    for name, table in (vars(findings) | {"pair": [findings.pair]}).items():
                        rows[name] += [pair | row for row in table]
                bar.update(len(both))
    finally:
        pool.shutdown(cancel_futures=True)
    return {name: tables.frame(name, table) for name, table in rows.items()}


def _with_changes(verdicts: pl.DataFrame) -> pl.DataFrame:
    """`changes_verdict`. A check that changes nothing, or cannot be run, shows nothing: null."""
    main = verdicts.filter(family="main").select("cause", "effect", "verdict", "inputs")
    is_supported = [pl.col(name) == "supported" for name in ("verdict", "verdict_main")]
    is_another_test = (pl.col("inputs") != pl.col("inputs_main")) & pl.col("p_value").is_not_null()
    changes = pl.when((pl.col("family") == "main") | is_another_test).then(
        is_supported[0] != is_supported[1]
    )
    return (
        verdicts.join(
            main, on=["cause", "effect"], how="left", suffix="_main", maintain_order="left"
        )
        .with_columns(changes_verdict=changes)
        .drop("verdict_main", "inputs", "inputs_main")
    )


def _q_values() -> pl.Expr:
    """Benjamini and Hochberg (1995), over the tests that were made."""

    def corrected(p_values: pl.Series) -> pl.Series:
        made = p_values.is_not_null().arg_true()
        if made.is_empty():
            return p_values
        return p_values.clone().scatter(made, false_discovery_control(p_values[made].to_numpy()))

    return pl.col("p_value").map_batches(corrected, return_dtype=pl.Float64)
