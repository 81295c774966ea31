"""The report's figures as SVG or PDF, each with its title and its caption."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path
from textwrap import wrap
from typing import Any

import jinja2
import polars as pl

from content_market.common.errors import UserError
from content_market.report import Block, Chart, Market, Picker
from content_market.report.activity import add_activity
from content_market.report.diagram import Diagram
from content_market.report.packing import packed
from content_market.report.page import filled_sections

FORMATS = ("svg", "pdf")
# In pixels, of which a page's text is about as wide.
_WIDTH = 560
_PANEL_WIDTH = 250
_TITLE_LETTERS, _CAPTION_LETTERS = 72, 105
_NOT_IN_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\uFFFE\uFFFF]"


@dataclass(frozen=True, repr=False, eq=False)
class Figure:
    """A chart or a diagram. A notebook shows it, and `save` writes it."""

    block: Chart | Diagram
    is_simulated: bool = False

    @property
    def data(self) -> pl.DataFrame:
        """The numbers that are drawn."""
        return self.block.data

    def to_svg(self) -> str:
        import vl_convert

        if isinstance(self.block, Diagram):
            return self._diagram(self.block)
        # No address is allowed, so that drawing can fetch nothing.
        return vl_convert.vegalite_to_svg(
            _fit_for_xml(self._spec(self.block)), allowed_base_urls=[]
        )

    def save(self, path: str | Path) -> Path:
        """Write SVG or PDF, as the file's ending says."""
        import vl_convert

        path = Path(path).expanduser()
        form = path.suffix.lower().removeprefix(".")
        if form not in FORMATS:
            raise UserError(f"End the name {path} in .svg or .pdf.")
        svg = self.to_svg()
        try:
            path.write_bytes(vl_convert.svg_to_pdf(svg) if form == "pdf" else svg.encode())
        except OSError as error:
            raise UserError(f"{path} could not be written: {error.strerror}.") from None
        return path

    def __repr__(self) -> str:
        return f"<Figure: {self.block.title}>"

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _spec(self, chart: Chart) -> dict[str, Any]:
        data, spec = chart.data, chart.spec()
        fields = [f"c{place}" for place in range(data.width)]
        rows = zip(*packed(data, is_plain=True)["values"], strict=True)
        spec["data"] = {"values": [dict(zip(fields, row, strict=True)) for row in rows]}
        spec["title"] = {
            "text": wrap(chart.title, _TITLE_LETTERS),
            "subtitle": wrap(
                "Simulated data. " * self.is_simulated + chart.caption, _CAPTION_LETTERS
            ),
        }
        heading = {"anchor": "start", "fontSize": 14, "offset": 12, "subtitlePadding": 6}
        spec["config"] = spec["config"] | {
            "title": heading | {"subtitleFontSize": 11, "subtitleColor": "#444"},
            "axisYDiscrete": spec["config"]["axisYDiscrete"] | {"labelLimit": 330},
        }
        if not chart.panel:
            return spec | {"width": _WIDTH}
        panels = data[chart.panel].n_unique()
        columns = math.ceil(panels / math.ceil(panels / 3))
        width = min(_WIDTH // columns, _PANEL_WIDTH) if columns > 1 else _WIDTH
        return spec | {"columns": columns, "spec": spec["spec"] | {"width": width}}

    def _diagram(self, diagram: Diagram) -> str:
        loader = jinja2.PackageLoader("content_market.report", "assets")
        template = jinja2.Environment(loader=loader, autoescape=True).get_template("diagram.svg")
        drawing = template.render(block=diagram, run={"is_demo": self.is_simulated}).strip()
        width, height = (
            int(size) for size in re.findall(r' (?:width|height)="(\d+)"', drawing)[:2]
        )
        lines = [(diagram.title, 'font-size="14" font-weight="bold"')]
        lines += [(line, 'font-size="11"') for line in wrap(diagram.caption, _CAPTION_LETTERS)]
        top = 16 * len(lines) + 12
        heading = "".join(
            f'<text x="2" y="{16 * place}" {style}>{escape(line)}</text>'
            for place, (line, style) in enumerate(lines, 1)
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height + top}" '
            'font-family="Helvetica, Arial, sans-serif"><rect width="100%" height="100%" '
            f'fill="#fff"/>{heading}<g transform="translate(0 {top})">{drawing}</g></svg>'
        )


def report_figures(market: Market) -> dict[str, Figure]:
    """Every figure, by a name that suits a file. Those of one pair or topic start with it."""
    if market.has("fct_demand_supply"):
        add_activity(market)
    figures: dict[str, Figure] = {}
    for _, blocks in filled_sections(market):
        for name, block in _drawn(blocks):
            name = re.sub(r"[\W_]+", "-", name.lower()).encode()[:150].decode(errors="ignore")
            name = "simulated-" * market.run["is_demo"] + name.strip("-")
            names = (f"{name}-{number}" if number > 1 else name for number in range(1, 10**6))
            free = next(each for each in names if each not in figures)
            figures[free] = Figure(block, market.run["is_demo"])
    return figures


def _drawn(blocks: list[Block]) -> Iterator[tuple[str, Chart | Diagram]]:
    for block in blocks:
        if isinstance(block, Chart | Diagram) and len(block.data):
            yield block.title, block
        elif isinstance(block, Picker):
            yield from _details(block)


def _details(picker: Picker) -> Iterator[tuple[str, Chart]]:
    for key, name in picker.table.data.select(picker.key, name=pl.col(picker.name)).rows():
        for chart in (each for each in picker.details if isinstance(each, Chart)):
            if len(rows := chart.data.filter(pl.col(picker.key) == key)):
                own = replace(chart, title=f"{name}: {chart.title[0].lower()}{chart.title[1:]}")
                yield f"{picker.kind} {name} {chart.title}", replace(own, data=rows)


def _fit_for_xml(value: Any) -> Any:
    """Without control characters, at which the renderer would end the whole process."""
    if isinstance(value, dict):
        return {key: _fit_for_xml(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_fit_for_xml(each) for each in value]
    return re.sub(_NOT_IN_XML, " ", value) if isinstance(value, str) else value
