"""What is studied: the analyses, the accounts, the span and its buckets."""

import re
from datetime import UTC, date, datetime, time
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from content_market.settings.types import Names, SettingsGroup, Width, as_list

Analysis = Literal["market", "events", "themes", "troll_style", "authorship"]
Attention = Literal["retweets", "replies", "quotes"]


class StudySettings(SettingsGroup):
    """What is studied: the analyses, the accounts, the span and its buckets."""

    output: Path = Field(Path("warehouse"), validate_default=True, description="The output folder.")
    posts_table: str | None = Field(
        None,
        description="Inside another dbt project, in place of `input`: the model or relation that "
        "holds the posts.",
    )
    users_table: str | None = Field(None, description="Likewise, the members.")
    follows_table: str | None = Field(None, description="Likewise, the follows.")
    analyses: Annotated[list[Analysis], BeforeValidator(as_list)] = Field(
        ["market", "events"],
        min_length=1,
        description="Any of `market`, `events`, `themes`, `troll_style` and `authorship`. "
        "The demo runs them all.",
    )
    is_demo: bool = Field(False, description="Set by the build when it simulates the input.")
    core: Names = Field([], description="The core's ids or usernames. Quote ids.")
    core_size: int = Field(10, ge=1, description="How many accounts to pick when `core` is empty.")
    roles: Literal["users", "activity"] = Field(
        "users",
        description="`users`: everyone outside the core is both producer and consumer. "
        "`activity`: each is what they mostly do.",
    )
    demand: Annotated[list[Attention], BeforeValidator(as_list)] = Field(
        [],
        description="What counts as attention: any of `retweets`, `replies` and `quotes`. If "
        "empty, retweets; but all three where there are next to no retweets, as on a forum.",
    )
    retweets_are_supply: bool = Field(False, description="Count demand as supply too.")
    compare_by: Names = Field(
        [],
        description="An attribute of the users file, or several to cross, whose groups are tested "
        "in pairs.",
    )
    bucket: Literal["auto"] | Width = Field(
        "auto", description="The width of a time bucket, such as `1h`, `6h`, `1d` or `7d`."
    )
    lags: Literal["auto"] | Annotated[int, Field(ge=1, le=400)] = Field(
        "auto", description="How many buckets to look back: the reach of the tests."
    )
    since: datetime | None = Field(None, description="Study only posts from this date or time on.")
    until: datetime | None = Field(
        None, description="Study only posts up to this time, or to the end of this date."
    )
    languages: Names = Field([], description="Study only posts whose `lang` is one of these.")
    exclude_users: Names = Field([], description="Ids or usernames to leave out of the study.")
    seed: int = Field(0, ge=0, lt=2**31, description="The seed of every random step.")
    timezone: str = Field(
        "UTC", description="Where days begin, and the zone of input times that name none."
    )

    memory_limit: str = Field(
        "3GB",
        pattern=r"^\d+(\.\d+)? ?[MGT]i?B$",
        description="The memory that SQL steps may use before they spill to disk.",
    )

    @field_validator("output")
    @classmethod
    def _absolute(cls, output: Path) -> Path:
        return output.expanduser().absolute()

    @field_validator("since", "until", mode="before")
    @classmethod
    def _whole_days(cls, value: Any, info: ValidationInfo) -> Any:
        if value is None or isinstance(value, datetime):
            return value
        # A bare number would be read as seconds since 1970, and 01/02/2020 has two meanings.
        if not re.match(r"\d{4}-\d\d-\d\d", str(value)):
            raise ValueError("use a date such as 2020-10-31, or a time such as 2020-10-31T18:00")
        if len(str(value)) > len("2020-10-31"):
            return value
        day = date.fromisoformat(str(value))
        return datetime.combine(day, time.max if info.field_name == "until" else time.min)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.since and self.until and self.in_utc(self.since) >= self.in_utc(self.until):
            raise ValueError("`since` must come before `until`")
        return self

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, zone: str) -> str:
        if zone == "UTC":
            return zone
        zones = {name.lower(): name for name in available_timezones()}
        if zone.lower() not in zones:
            raise ValueError("use a zone's name, such as UTC, America/New_York or Europe/Paris")
        return zones[zone.lower()]

    def in_utc(self, moment: datetime) -> datetime:
        """A time as naive UTC. One that names no zone is in the study's."""
        zoned = moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(self.timezone))
        return zoned.astimezone(UTC).replace(tzinfo=None)

    @property
    def work_folder(self) -> Path:
        """Private working state and caches, inside the output folder."""
        return self.output / ".work"

    @property
    def exports_folder(self) -> Path:
        """Files for the user, which move to the output folder when the build is published."""
        return self.work_folder / "exports"
