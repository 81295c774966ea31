"""The fitted themes as tables. Themes are numbered from 0, the most used first."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse
from scipy.stats import false_discovery_control

from content_market.themes import diagnostics
from content_market.themes.corpus import Corpus
from content_market.themes.design import Contrast
from content_market.themes.effects import Effects
from content_market.themes.model import StructuralTopicModel
from content_market.themes.notes import Note, note_table

LABEL_TERMS, LISTED_TERMS, WORDING_TERMS, EXAMPLES = 3, 10, 15, 5
SHORTNESS = 8  # A typical post is judged as if it had this many more words, of no theme.

_THEME = {"theme_id": pl.Int32}
_INTERVAL = dict.fromkeys(["estimate", "ci_low", "ci_high"], pl.Float64) | {
    "is_one_user": pl.Boolean
}
SCHEMAS: dict[str, dict] = {
    "themes": _THEME
    | dict.fromkeys(["label", "top_terms", "top_phrases"], pl.String)
    | dict.fromkeys(["share", "coherence", "exclusivity"], pl.Float64),
    "terms": _THEME | {"term": pl.String, "probability": pl.Float64, "frex": pl.Float64},
    "weights": {"post_id": pl.String, "weights": pl.List(pl.Float32)},
    "examples": _THEME | {"rank": pl.Int32, "post_id": pl.String},
    "effects": _THEME
    | dict.fromkeys(["covariate", "variable", "level", "baseline"], pl.String)
    | _INTERVAL
    | dict.fromkeys(["std_error", "p_value", "q_value"], pl.Float64),
    "profiles": _THEME
    | {"variable": pl.String, "level": pl.String, "value": pl.Float64, "local_time": pl.Datetime}
    | _INTERVAL,
    "wording": _THEME
    | {"level": pl.String, "rank": pl.Int32, "term": pl.String}
    | dict.fromkeys(["probability", "ratio"], pl.Float64),
    "sizes": {"themes": pl.Int32}
    | dict.fromkeys(["held_out_likelihood", "coherence", "exclusivity", "dispersion"], pl.Float64)
    | {"is_chosen": pl.Boolean},
    "notes": {"position": pl.Int32, "kind": pl.String, "facts": pl.String},
}


def typed(tables: dict[str, pl.DataFrame], notes: list[Note]) -> dict[str, pl.DataFrame]:
    """Every table with its own columns and types; those not given are empty."""
    tables = tables | {"notes": note_table(notes)}
    frames = {}
    for name, schema in SCHEMAS.items():
        empty = pl.DataFrame(schema=schema)
        both = pl.concat([empty, tables.get(name, empty)], how="diagonal_relaxed")
        frames[name] = both.select(*schema).cast(schema)
    return frames


@dataclass
class ThemeFit:
    """A fitted model, with its corpus and each document's weights."""

    model: StructuralTopicModel
    corpus: Corpus
    counts: sparse.csr_array
    weights: np.ndarray

    def __post_init__(self) -> None:
        shares = self.weights.mean(axis=0, dtype=float)
        self.order = np.argsort(-shares, kind="stable")
        self.shares = shares[self.order]
        self.components = self.model.components_[self.order].astype(float)
        self.components /= self.components.sum(axis=1, keepdims=True)
        self.names = self.corpus.tokens.term_names

    def themes(self) -> pl.DataFrame:
        # FREX ranks put rare tags first. A reader wants terms that are common and the theme's own.
        salience = self.components**2 / self.components.sum(axis=0)
        ranked = [self.names[row] for row in diagnostics.top_terms(salience, 5 * LISTED_TERMS)]
        phrases = [terms.filter(terms.str.contains(" ")) for terms in ranked]
        return pl.DataFrame(
            {
                "label": [", ".join(terms[:LABEL_TERMS]) for terms in ranked],
                "top_terms": [", ".join(terms[:LISTED_TERMS]) for terms in ranked],
                "top_phrases": [", ".join(terms[:LISTED_TERMS]) or None for terms in phrases],
                "share": self.shares,
                "coherence": diagnostics.coherence(self.components, self.counts),
                "exclusivity": diagnostics.exclusivity(self.components),
            }
        ).with_row_index("theme_id")

    def terms(self) -> pl.DataFrame:
        theme_ids, terms = np.indices(self.components.shape).reshape(2, -1)
        return pl.DataFrame(
            {
                "theme_id": theme_ids,
                "term": self.names[terms],
                "probability": self.components.ravel(),
                "frex": diagnostics.frex(self.components).ravel(),
            }
        )

    def post_weights(self) -> pl.DataFrame:
        posts = self.corpus.posts
        return posts.select("post_id", weights=self.weights[:, self.order][posts["document"]])

    def examples(self) -> pl.DataFrame:
        """The posts with most of their terms from each theme: no text or user twice."""
        posts, counts = self.corpus.posts, self.corpus.tokens.counts()
        exclusive = (self.components / self.components.sum(axis=0)).astype(np.float32)
        lengths = counts.sum(axis=1) + SHORTNESS
        best = []
        for theme_id, theme in enumerate(self.order):
            own = ((counts > 0) @ exclusive[theme_id] / lengths)[posts["row"]]
            scores = own * self.weights[posts["document"], theme]
            top = posts[np.argsort(-scores, kind="stable")[: 100 * EXAMPLES]]
            top = top.unique("row", keep="first", maintain_order=True)
            top = top.sort(pl.int_range(pl.len()).over("user_id"), maintain_order=True)
            best.append(
                top.head(EXAMPLES).select("post_id", theme_id=theme_id).with_row_index("rank", 1)
            )
        return pl.concat(best)

    def wording(self, levels: np.ndarray) -> pl.DataFrame:
        """For each theme and level, the terms that it uses more than the other levels do."""
        counts = self.model.term_counts_[:, self.order]
        worded = self.model.content_components_[:, self.order]
        sizes = counts.sum(axis=2, keepdims=True) + 1e-6
        tables = []
        for place, level in enumerate(levels):
            others = np.delete(sizes, place, axis=0)
            elsewhere = (others * np.delete(worded, place, axis=0)).sum(axis=0) / others.sum(axis=0)
            ratios = worded[place] / elsewhere
            scores = np.where(
                (ratios > 1.25) & (counts[place] >= 3), worded[place] * np.log(ratios), 0
            )
            tops = diagnostics.top_terms(scores, WORDING_TERMS)
            theme_ids, ranks = np.nonzero(np.take_along_axis(scores, tops, axis=1))
            terms = tops[theme_ids, ranks]
            columns = {"theme_id": theme_ids, "rank": ranks + 1, "term": self.names[terms]}
            columns |= {
                "probability": worded[place, theme_ids, terms],
                "ratio": ratios[theme_ids, terms],
            }
            tables.append(pl.DataFrame(columns).with_columns(level=pl.lit(str(level))))
        return pl.concat(tables)

    def estimates(self, contrasts: Sequence[Contrast], effects: Effects) -> pl.DataFrame:
        """A row for each contrast and theme. Those that the data cannot determine are null."""
        rows, theme_ids = np.indices(effects.estimate.shape).reshape(2, -1)
        figures = ["estimate", "std_error", "ci_low", "ci_high", "p_value"]
        cells = pl.from_dicts([contrast.cells for contrast in contrasts], infer_schema_length=None)
        return cells[rows].with_columns(
            *(
                pl.Series(name, getattr(effects, name)[:, self.order].ravel()).fill_nan(None)
                for name in figures
            ),
            theme_id=theme_ids,
            is_one_user=effects.is_one_user[rows],
        )


def with_q_values(effects: pl.DataFrame) -> pl.DataFrame:
    """Correct over every theme and covariate (Benjamini and Hochberg 1995)."""
    return effects.with_columns(q_value=false_discovery_control(effects["p_value"].to_numpy()))
