"""How leads are tested."""

from pydantic import Field

from content_market.settings.types import SettingsGroup


class LeadSettings(SettingsGroup):
    """How leads are tested."""

    significance: float = Field(
        0.05,
        ge=0.0001,
        le=0.2,
        description="The level for verdicts (their p-value) and for topics (their q-value). "
        "Intervals are two-sided at this level.",
    )
    lead_of_interest: float = Field(
        0.2,
        ge=0.01,
        le=5,
        description="The smallest lead that matters: 0.2 is 20 answers for each 100 posts of the "
        "smaller series. Data that would miss a lead of this size give `too_little_data` instead "
        "of `not_supported`.",
    )
    norm: float = Field(2, ge=1, le=100, description="The order of the p-norm in `norm_score`.")
