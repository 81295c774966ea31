"""How results look in a notebook."""

from collections.abc import Iterable
from html import escape


def card(heading: str, sentences: Iterable[str | None], facts: dict[str, str]) -> str:
    """HTML in which every string is text."""
    paragraphs = "".join(f"<p>{escape(text)}</p>" for text in sentences if text)
    cell = ' style="text-align:left"'
    rows = "".join(
        f"<tr><th{cell}>{escape(name)}</th><td{cell}>{escape(value)}</td></tr>"
        for name, value in facts.items()
    )
    # The classes keep a notebook from setting what stands between dollar signs as a formula.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="max-width:46em">'
        f"<h4>{escape(heading)}</h4>{paragraphs}<table>{rows}</table></div>"
    )
