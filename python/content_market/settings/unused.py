"""Refuse a setting that the build would not use, so that none is ever ignored."""

from collections.abc import Collection, Iterable, Iterator

from content_market.common.errors import UserError
from content_market.settings import Settings
from content_market.settings.encoders import EncoderSettings
from content_market.settings.question import QuestionSettings
from content_market.settings.themes import ThemeSettings

# Leaving a default analysis out of `analyses` is deliberate, so its tuning may stay in a shared set
# of vars. These settings name a file or ask for a result, and may not.
_ASKED_OF = {
    "market": [
        "compare_by",
        *QuestionSettings.model_fields,
        "topic_queries",
        "topics_from",
        "topic_edits",
        "vectors",
        "word_vectors",
    ],
    "events": ["event_clusters", "event_judgements", "watchlists"],
    "themes": list(ThemeSettings.model_fields),
    "troll_style": ["troll_labels", "troll_texts", "troll_model"],
    "authorship": ["unattributed", "authorship_corpus", "authorship_model", "unknown_author_share"],
}


def refuse_unused(settings: Settings, given: Collection[str]) -> None:
    """Raise if one of the `given` settings is off its default, and nothing will read it."""
    for names, is_used, needs in _needs(settings):
        if not is_used and (unused := settings.changed(name for name in names if name in given)):
            raise UserError(
                f"The setting `{unused[0]}` would do nothing: it is used only {needs}. "
                "Change that, or take the setting out."
            )


def _needs(settings: Settings) -> Iterator[tuple[Iterable[str], object, str]]:
    """Settings, whether this build uses them, and when a build does."""
    for analysis, names in _ASKED_OF.items():
        yield names, analysis in settings.analyses, f"with `{analysis}` in `analyses`"
    yield ["users_table", "follows_table"], settings.posts_table, "with `posts_table`"
    yield ["core_size"], len(settings.core) in (0, settings.core_size), "when `core` is empty"
    yield ["series"], settings.outside_names, "when `hypotheses` or `controls` name one of them"

    clustering = settings.clustering
    embeds = "market" in settings.analyses and clustering != "given"
    of_vectors = ["topics", *(set(EncoderSettings.model_fields) - {"ray_address"})]
    yield sorted(of_vectors), clustering != "given", "with a `clustering` other than `given`"
    yield ["topics", "topics_from"], clustering != "queries", "where topics are found, not queried"
    yield ["vector_column"], settings.encoder == "given", "with `encoder: given`"
    yield ["subtopics", "topic_level"], clustering == "recursive", "with `clustering: recursive`"
    yield ["grid_components", "grid_side"], clustering == "pca_grid", "with `clustering: pca_grid`"
    yield ["topics"], settings.grid_side == "auto", "with `grid_side: auto`"
    yield (
        ["ray_address"],
        embeds or {"events", "troll_style"} & set(settings.analyses),
        "to embed texts, and by the analyses `events` and `troll_style`",
    )

    yield ["event_pool_small"], settings.event_clusters, "with `event_clusters`"
    yield (
        ["theme_phrase_score", "theme_phrase_growth"],
        settings.theme_phrases != "off",
        "when `theme_phrases` is not `off`",
    )
