"""How posts are divided into topics."""

import pkgutil
import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from content_market.settings.types import ExistingPath, Names, SettingsGroup

CLUSTERINGS = ("neighbours", "kmeans", "fixed_radius", "recursive", "pca_grid", "given", "queries")
MOST_TOPICS = 1000


class TopicQuery(SettingsGroup):
    """A topic of the analyst's own: the posts near a phrase, or those with any of some keywords."""

    phrase: str | None = Field(None, min_length=1)
    radius: float = Field(1.1, gt=0, le=2)
    keywords: Names = Field([])

    @model_validator(mode="after")
    def _has_one_rule(self) -> Self:
        if bool(self.phrase) == bool(self.keywords):
            raise ValueError("give each topic either a `phrase` or `keywords`")
        for keyword in self.keywords:
            if not any(map(str.isalnum, keyword)):
                raise ValueError(f"the keyword {keyword!r} has no letters or digits to match")
        return self


def _as_query(value: Any) -> Any:
    if isinstance(value, str):
        return {"phrase": value}
    return {"keywords": value} if isinstance(value, list) else value


class TopicSettings(SettingsGroup):
    """How posts are divided into topics."""

    clustering: str = Field(
        "neighbours",
        description="`neighbours`, `kmeans`, `fixed_radius`, `recursive`, `pca_grid`, `given` (the "
        "input's `topic` column; nothing is embedded), `queries` (those of `topic_queries`), or "
        "your own `module:function`.",
    )
    topics: Literal["auto"] | Annotated[int, Field(ge=1, le=MOST_TOPICS)] = Field(
        "auto", description="The number of topics to test."
    )
    subtopics: int = Field(
        4, ge=2, le=20, description="For `recursive`: narrow topics in a broad one, on average."
    )
    topic_level: Literal["narrow", "broad"] = Field(
        "narrow",
        description="For `recursive`: the level that `topics` counts and the verdicts rest on. "
        "The other level is tested as an overlay.",
    )
    grid_components: int = Field(
        3, ge=1, le=8, description="For `pca_grid`: how many principal components to keep."
    )
    grid_side: Literal["auto"] | Annotated[float, Field(ge=0.01, le=2)] = Field(
        "auto", description="For `pca_grid`: the side δ of a cube. `auto` aims at `topics` cubes."
    )
    topic_queries: dict[str, Annotated[TopicQuery, BeforeValidator(_as_query)]] = Field(
        {},
        max_length=MOST_TOPICS,
        description="Your own topics, by name, as in `{schools: {phrase: reopening schools, "
        "radius: 1.1}, masks: {keywords: [mask, masks]}}`.",
    )
    topics_from: ExistingPath | None = Field(
        None, description="An earlier `market.duckdb`, whose topics, ids and labels are kept."
    )
    topic_edits: ExistingPath | None = Field(
        None, description="A table of `topic`, `rename_to` and `merge_into`."
    )

    @field_validator("clustering")
    @classmethod
    def _known_clustering(cls, name: str) -> str:
        if name in CLUSTERINGS:
            return name
        if not re.fullmatch(r"[\w.]+:\w+", name):
            raise ValueError(f"use one of {', '.join(CLUSTERINGS)}, or your own module:function")
        try:
            pkgutil.resolve_name(name)
        except (ImportError, AttributeError) as error:
            raise ValueError(f"{error}. Install it, or add its folder to PYTHONPATH") from error
        return name

    @model_validator(mode="after")
    def _queries_are_given(self) -> Self:
        if self.clustering == "queries" and not self.topic_queries:
            raise ValueError(
                "`clustering: queries` makes `topic_queries` the topics, so give some, as in "
                "{masks: [mask, masks], schools: reopening schools}"
            )
        return self

    @model_validator(mode="after")
    def _given_needs_no_vectors(self) -> Self:
        has_phrase = any(query.phrase for query in self.topic_queries.values())
        if self.clustering == "given" and (has_phrase or self.topics_from):
            raise ValueError(
                "`clustering: given` embeds nothing, so it cannot be used with `topics_from` or "
                "with a phrase in `topic_queries`. Use keywords, or another clustering"
            )
        return self
