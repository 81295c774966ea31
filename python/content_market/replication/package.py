"""Write a replication package: all that the tests read, with no text, handle or path."""

import json
from dataclasses import replace
from pathlib import Path

import polars as pl

from content_market.common.errors import UserError
from content_market.journal.tables import verdict_rows, verdict_table
from content_market.leads.inputs import Inputs
from content_market.leads.questions import members_in
from content_market.replication.privacy import Privacy, without_private_text
from content_market.replication.stored import Kept, marts
from content_market.report.market import Market
from content_market.share import FEWEST_ACCOUNTS
from content_market.share.labels import safe_labels

SETTINGS, VERSIONS, RESULTS = "settings.json", "versions.json", "results"
WARNING = (
    "Post ids identify people: anyone can look up a post by its id, and an exact time can give one "
    "away too. Deposit the package only where your ethics approval and the platform's terms allow. "
    "`content-market share` writes a copy that is safe to publish."
)


def table_file(folder: Path, name: str) -> Path:
    return folder / ("posts.parquet" if name == "lead_posts" else f"design/{name}.parquet")


def package(output: Path, destination: Path, *, has_post_ids: bool = True) -> None:
    """From the build in `output`, into a new folder or over an earlier package."""
    _require_own_folder(destination)
    with marts(output) as market:
        kept, privacy, run = Kept.beside(market, output), Privacy.of(market), market.run
        privacy.refuse_handles_as_groups(kept.inputs)
        inputs = _for_reading(kept.inputs, market, privacy, has_post_ids=has_post_ids)
        verdicts = verdict_rows(market, has_every_pair=True)
    settings = privacy.settings(market.settings)
    readme = Path(__file__).with_name("README.md").read_text(encoding="utf-8")
    texts = {
        "README.md": readme.format(
            version=run["version"],
            warning=WARNING,
            simulated="\n**The posts are simulated.**\n" * run["is_demo"],
        ),
        SETTINGS: json.dumps(settings, indent=2, ensure_ascii=False),
        VERSIONS: json.dumps(json.loads(run["versions"]) | privacy.encoder(run), indent=2),
        "verdicts.csv": verdict_table(
            verdicts, "csv", significance=settings["significance"], is_simulated=run["is_demo"]
        ),
    }
    tables = {table_file(destination, name): table for name, table in vars(inputs).items()}
    for name, table in kept.found.items():
        tables[destination / RESULTS / f"{name}.parquet"] = without_private_text(table)
    try:
        for path, table in tables.items():
            table.write_parquet(path, mkdir=True)
        for name, text in texts.items():
            (destination / name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise UserError(f"The package could not be written to {destination}: {error}") from None


def _for_reading(built: Inputs, market: Market, privacy: Privacy, *, has_post_ids: bool) -> Inputs:
    """Without private text, and with each post's id, time and groups, and the safe labels."""
    inputs = Inputs(*map(without_private_text, vars(built).values()))
    names = pl.col("user_group").sort().str.join(", ")
    shown = built.lead_posts.select("post_id", "account")
    for key, more in (
        ("post_id", market.query("select post_id, created_at from fct_posts")),
        ("account", members_in(built, "main").group_by("account").agg(group=names)),
        ("account", members_in(built, "comparison").rename({"user_group": "compared_group"})),
    ):
        shown = shown.join(more, on=key, how="left", maintain_order="left")
    shown = shown.with_columns(privacy.post_ids(shown["post_id"])).drop("account")
    labels = safe_labels(market, FEWEST_ACCOUNTS).select("topic_id", "label")
    return replace(
        inputs,
        lead_posts=(shown if has_post_ids else shown.drop("post_id")).hstack(inputs.lead_posts),
        lead_topics=inputs.lead_topics.join(labels, on="topic_id"),
    )


def _require_own_folder(destination: Path) -> None:
    """Other files would be deposited with the package, or be overwritten by it."""
    is_empty = destination.is_dir() and not any(destination.glob("[!.]*"))
    is_earlier = all(
        p.is_file() for p in (destination / VERSIONS, table_file(destination, "variants"))
    )
    if destination.exists() and not (is_empty or is_earlier):
        raise UserError(f"{destination} holds something other than a package. Name a new folder.")
