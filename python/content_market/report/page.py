"""Puts the sections, the data and the charting library into one HTML file."""

import importlib
import pkgutil
from importlib.metadata import version
from pathlib import Path
from tempfile import NamedTemporaryFile

import duckdb
import jinja2
import polars as pl
import polars.selectors as cs

from content_market.common.paths import model_cache
from content_market.report import sections
from content_market.report.activity import add_activity
from content_market.report.blocks import Block, Section, show
from content_market.report.market import Market


def write_report(market_path: Path, html_path: Path) -> None:
    """Write the report on the marts in the DuckDB file at `market_path`."""
    with duckdb.connect(market_path, read_only=True) as connection:
        market = Market(connection)
        if market.has("fct_demand_supply"):
            add_activity(market)
        html_path.write_text(render(market), encoding="utf-8")


def filled_sections(market: Market) -> list[tuple[str, list[Block]]]:
    """The title and blocks of every section whose marts exist and that has something to say."""
    sections = (section for section in _sections() if market.has(*section.needs))
    filled = ((section.title, list(section.blocks(market))) for section in sections)
    return [(title, blocks) for title, blocks in filled if blocks]


def render(market: Market) -> str:
    """The page."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("content_market.report", "assets"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.filters |= {"show": show, "plain_rows": _plain_rows}
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    templates.globals["run"] = market.run
    return templates.get_template("page.html").render(
        sections=filled_sections(market), vega=_vega()
    )


def _sections() -> list[Section]:
    modules = (
        importlib.import_module(f"{sections.__name__}.{module.name}")
        for module in pkgutil.iter_modules(sections.__path__)
    )
    found = [
        item for module in modules for item in vars(module).values() if isinstance(item, Section)
    ]
    return sorted(found, key=lambda section: section.place)


def _plain_rows(data: pl.DataFrame) -> list[tuple[object, ...]]:
    """Rows that JSON can hold: times as text in UTC, and null for numbers that are not finite."""
    numbers = (cs.float() | cs.decimal()).cast(pl.Float64)
    return data.with_columns(
        pl.when(numbers.is_finite()).then(numbers.round_sig_figs(6)),
        (cs.datetime() | cs.date()).cast(pl.Datetime).dt.strftime("%Y-%m-%dT%H:%MZ"),
    ).rows()


def _vega() -> str:
    """Vega, Vega-Lite and Vega-Embed as one script. Bundling takes a second, so it is kept."""
    kept = model_cache() / f"vega-{version('vl-convert-python')}.js"
    if not kept.exists():
        import vl_convert

        kept.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=kept.parent, delete=False) as draft:
            draft.write(vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;").encode())
        Path(draft.name).replace(kept)
    return kept.read_text(encoding="utf-8")
