"""How events and alerts are found."""

from datetime import timedelta
from typing import Annotated

from pydantic import BeforeValidator, Field

from content_market.settings.types import ExistingPath, SettingsGroup, Width, as_list


class EventSettings(SettingsGroup):
    """How events and alerts are found."""

    event_clusters: ExistingPath | None = Field(
        None,
        description="Take candidate events from this file, not from the posts: a CSV without a "
        "header, of `cluster_id, entities, tweet_id, timestamp_ms, user_id, tokens, text`.",
    )
    event_judgements: ExistingPath | None = Field(
        None, description="Lines of an event's id and a post's id, to score the events against."
    )
    event_min_posts: int = Field(10, ge=0, description="Keep clusters with more posts than this.")
    event_bursts_only: bool = Field(True, description="Keep only clusters that burst.")
    event_window: Width = Field(
        timedelta(hours=12),
        description="Merge clusters that share an entity and whose mean times lie this close.",
    )
    event_pool_small: bool = Field(
        True,
        description="Before `event_min_posts` applies, pool the small clusters of `event_clusters` "
        "that share a proper name within `event_window`.",
    )
    burst_s: float = Field(
        2.0, ge=1.1, le=100, description="Kleinberg's s: how much faster each burst level is."
    )
    burst_gamma: float = Field(
        0.6, gt=0, le=100, description="Kleinberg's γ: the cost of going up a level."
    )
    watchlists: Annotated[list[ExistingPath], BeforeValidator(as_list)] = Field(
        [], description="YAML files, each with one watchlist for local incidents."
    )
