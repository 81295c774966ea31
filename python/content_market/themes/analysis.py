"""The `themes` analysis, from posts to tables."""

from dataclasses import replace

import numpy as np
import polars as pl
from scipy import sparse

from content_market.common.errors import UserError
from content_market.settings import Settings
from content_market.themes.corpus import Corpus, number_documents
from content_market.themes.covariates import read_covariates
from content_market.themes.design import Design
from content_market.themes.effects import estimate_effects
from content_market.themes.model import StructuralTopicModel
from content_market.themes.notes import Note
from content_market.themes.phrases import merge_phrases
from content_market.themes.sizes import LADDER, compare_sizes
from content_market.themes.tables import ThemeFit, typed, with_q_values
from content_market.themes.tokens import tokenize

DOCUMENTS_PER_THEME, TERMS_PER_THEME = 5, 2
MAX_CONTENT_LEVELS = 20
# Changes in the log-likelihood, as fractions. R's stm stops at the second, where planted effects on
# long documents still come out a tenth too large.
TOLERANCE, SETTLED = 1e-7, 1e-5


def find_themes(
    posts: pl.DataFrame, texts: pl.DataFrame, users: pl.DataFrame, settings: Settings
) -> dict[str, pl.DataFrame]:
    """Fit themes to the counted `posts`, whose words are in `texts`, and describe them."""
    corpus = read_corpus(posts, texts, users, settings)
    if not _largest_size(corpus):
        return typed({}, [_too_little(corpus, settings)])
    by_document = corpus.by_document(corpus.covariates)
    design = Design(settings.theme_formula(), by_document)
    content = _content(by_document, settings.theme_content)
    notes = design.notes
    if left_out := len(posts) - len(corpus.posts):
        notes.append(Note("wordless_posts", {"left_out": left_out, "posts": len(posts)}))

    corpus = with_phrases(corpus, settings)
    if not _largest_size(corpus):
        return typed({}, [_too_little(corpus, settings)])
    counts = corpus.counts()
    size, tables = _choose_size(counts, design, _largest_size(corpus), settings, notes)
    model = StructuralTopicModel(size, max_iter=settings.theme_passes, tol=TOLERANCE, verbose=True)
    weights = model.fit_transform(counts, prevalence=design.matrix, content=content)
    if (change := abs(model.bounds_[-1] / model.bounds_[-2] - 1)) > SETTLED:
        notes.append(Note("unsettled", {"change": float(change)}))

    fit = ThemeFit(model, corpus, counts, weights)
    tables |= {"themes": fit.themes(), "terms": fit.terms(), "weights": fit.post_weights()}
    tables["examples"] = fit.examples()
    if model.content_levels_ is not None:
        tables["wording"] = fit.wording(model.content_levels_)
    if design.variables:
        tables |= _effect_tables(fit, design, content, notes)
    return typed(tables, notes)


def read_corpus(
    posts: pl.DataFrame, texts: pl.DataFrame, users: pl.DataFrame, settings: Settings
) -> Corpus:
    """The posts that have a common word, with their covariates and documents."""
    # Text ids follow a hash, so in this order every nth document is a fair sample.
    posts = posts.sort("text_id", "post_id")
    texts = texts.join(posts, on="text_id", how="semi").sort("text_id")
    covariates = read_covariates(posts, users, settings.theme_formula().factors)
    documents = number_documents(posts, covariates, pool=settings.theme_documents == "user_day")
    placed = posts.select("post_id", "user_id", documents, row=pl.col("text_id").rank("dense") - 1)
    corpus = Corpus(placed, covariates, tokenize(texts["text"]))
    return corpus.with_common_terms(settings.theme_min_documents).without_empty_posts()


def with_phrases(corpus: Corpus, settings: Settings) -> Corpus:
    """Merge phrases. They are found in distinct texts, so a pasted slogan is evidence only once."""
    if settings.theme_phrases == "off":
        return corpus
    tokens = merge_phrases(
        corpus.tokens,
        s_min=settings.theme_phrase_score,
        min_growth=settings.theme_phrase_growth,
        min_uses=settings.theme_min_documents,
        must_beat_chance=settings.theme_phrases == "tested",
        seed=settings.seed,
    )
    return replace(corpus, tokens=tokens).with_common_terms(settings.theme_min_documents)


def _largest_size(corpus: Corpus) -> int:
    """The most themes that the corpus can bear, or 0 if that is not even two."""
    terms = len(corpus.tokens.term_names)
    size = min(corpus.n_documents // DOCUMENTS_PER_THEME, terms // TERMS_PER_THEME)
    return size if size >= 2 else 0


def _too_little(corpus: Corpus, settings: Settings) -> Note:
    facts = {
        "terms": len(corpus.tokens.term_names),
        "documents": corpus.n_documents,
        "needed_terms": 2 * TERMS_PER_THEME,
        "needed_documents": 2 * DOCUMENTS_PER_THEME,
        "min_documents": settings.theme_min_documents,
    }
    return Note("too_little_text", facts)


def _content(covariates: pl.DataFrame, name: str | None) -> np.ndarray | None:
    if name is None:
        return None
    if (levels := covariates[name].n_unique()) > MAX_CONTENT_LEVELS:
        raise UserError(
            f"`theme_content` names `{name}`, which has {levels:,} values. Each gets its own "
            f"wording of every theme, so use a covariate with at most {MAX_CONTENT_LEVELS}."
        )
    return covariates[name].to_numpy().astype(str)


def _choose_size(
    counts: sparse.csr_array, design: Design, largest: int, settings: Settings, notes: list[Note]
) -> tuple[int, dict[str, pl.DataFrame]]:
    is_auto = settings.themes == "auto"
    wanted = LADDER if settings.themes == "auto" else settings.themes
    sizes = sorted({min(size, largest) for size in wanted})
    if not is_auto and wanted[-1] > largest:
        needs = {"documents": DOCUMENTS_PER_THEME, "terms": TERMS_PER_THEME}
        notes.append(Note("fewer_themes", {"largest": largest, "wanted": wanted[-1], **needs}))
    if len(wanted) == 1:
        return sizes[0], {}
    table = compare_sizes(counts, design.matrix, sizes, may_stop=is_auto, seed=settings.seed)
    size = table.filter("is_chosen")["themes"].item()
    if is_auto and size == LADDER[0] < largest:
        notes.append(Note("smallest_size", {}))
    if is_auto and size == LADDER[-1]:
        notes.append(Note("largest_size", {"size": size}))
    return size, {"sizes": table}


def _effect_tables(
    fit: ThemeFit, design: Design, content: np.ndarray | None, notes: list[Note]
) -> dict[str, pl.DataFrame]:
    contrasts = [*design.effects(), *design.profiles()]
    users = fit.corpus.by_document(fit.corpus.posts.select("user_id")).to_series()
    effects = estimate_effects(
        fit.model,
        fit.counts,
        fit.weights,
        design.matrix,
        content=content,
        users=users.rank("dense").to_numpy(),
        contrasts=np.array([contrast.weights for contrast in contrasts]),
    )
    table = fit.estimates(contrasts, effects)
    is_effect, is_known = pl.col("covariate").is_not_null(), pl.col("estimate").is_not_null()
    doubts = {"unknown_effects": ~is_known, "one_user_effects": is_known & pl.col("is_one_user")}
    for kind, rows in doubts.items():
        if names := table.filter(is_effect & rows)["covariate"].unique().sort().to_list():
            notes.append(Note(kind, {"names": names}))
    possible = pl.col("estimate", "ci_low", "ci_high").clip(-pl.col("limit"), pl.col("limit"))
    return {
        "effects": with_q_values(table.filter(is_known & is_effect).with_columns(possible)),
        "profiles": table.filter(is_known & ~is_effect),
    }
