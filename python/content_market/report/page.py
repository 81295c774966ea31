"""Puts the sections, the data and the charting library into one HTML file."""

import importlib
import pkgutil
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import NamedTemporaryFile

import duckdb
import jinja2

from content_market.common.paths import model_cache
from content_market.report import sections
from content_market.report.activity import add_activity
from content_market.report.blocks import Block, Picker, Section
from content_market.report.market import Market
from content_market.report.packing import packed

MOST_BYTES = 4_000_000
_LEAST_ROOM = 0.05


def write_report(market_path: Path, html_path: Path) -> None:
    """Write the report on the marts in the DuckDB file at `market_path`."""
    with duckdb.connect(market_path, read_only=True) as connection:
        market = Market(connection)
        if market.has("fct_demand_supply"):
            add_activity(market)
        html_path.write_text(render(market), encoding="utf-8")


def filled_sections(market: Market) -> list[tuple[str, list[Block]]]:
    """The title and blocks of every section whose marts exist and that has something to say."""
    possible = (section for section in _sections() if market.has(*section.needs))
    filled = ((section.title, list(section.blocks(market))) for section in possible)
    return [(title, blocks) for title, blocks in filled if blocks]


def render(market: Market) -> str:
    """The page, with fewer of the stories, events and posts where it would be too large."""
    while len((page := _page(market)).encode()) > MOST_BYTES and market.room > _LEAST_ROOM:
        market.room *= 0.6
    return page


def _page(market: Market) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("content_market.report", "assets"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    # A shared copy stays plain, so that its author can search it for anything private.
    templates.filters["packed"] = partial(packed, is_plain=market.is_shared)
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    templates.globals["run"] = market.run
    filled = filled_sections(market)
    templates.globals["section_titles"] = [title for title, _ in filled]
    blocks = (block for _, blocks in filled for block in blocks)
    return templates.get_template("page.html").render(
        sections=filled,
        folded={section.title for section in _sections() if section.is_folded},
        pickers=[block for block in blocks if isinstance(block, Picker) and len(block.table.data)],
        vega=_vega(),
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
