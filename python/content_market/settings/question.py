"""Your own question: groups of accounts, hypotheses about them, and outside series."""

import re
from collections.abc import Collection
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from content_market.settings.types import ExistingPath, Names, SettingsGroup, as_list

# A rule's keys are attributes of the users file, but for these two.
USERS, EXCEPT = "users", "except"
ARROW = " -> "
# Under `roles: users` the periphery is the producers when it supplies, else the consumers.
_PERIPHERY = {"supply": "producer", "demand": "consumer"}
ROLES = ("core", "periphery", "producer", "consumer")
_THEORY = {"consumer.demand -> core.supply": "H1", "core.demand -> producer.supply": "H2"}
_EXAMPLE = "leaders.supply -> members.supply"


def _as_values(value: Any) -> Any:
    """One value is taken whole, since `Smith, Jane` may be one."""
    values = value if isinstance(value, list | tuple) else [value]
    return [str(each).lower() if isinstance(each, bool) else each for each in values]


def _as_rule(rule: Any) -> Any:
    if isinstance(rule, list):
        return {USERS: rule}
    if not isinstance(rule, dict) or not rule:
        raise ValueError("give each group a rule, such as {party: D} or {users: [alice, bob]}")
    own = {key: str(key).lower() for key in rule if str(key).lower() in (USERS, EXCEPT)}
    rule = {own.get(key, key): as_list(v) if key in own else v for key, v in rule.items()}
    for key, value in rule.items():
        if value in (None, "", [], [None]) or isinstance(value, dict):
            raise ValueError(f"give `{key}` a value, or a list of them")
    return rule


Rule = Annotated[
    dict[str, Annotated[list[str], BeforeValidator(_as_values)]], BeforeValidator(_as_rule)
]


def is_outside(side: str) -> bool:
    """Whether one side of a checked hypothesis is an outside series."""
    return not side.endswith((".supply", ".demand"))


class QuestionSettings(SettingsGroup):
    """Your own question: groups of accounts, hypotheses about them, and outside series."""

    groups: dict[str, Rule] = Field(
        {},
        max_length=100,
        description="Groups of members by name, as in `{leaders: {party: D, entity_type: [party, "
        "caucus]}}`. A member must fit every attribute. `users` lists ids or usernames, and "
        "`except` names other groups, or `core`, to leave out.",
    )
    series: ExistingPath | None = Field(
        None, description="A table of outside series: `time`, `name`, `value` and maybe `topic`."
    )
    hypotheses: dict[str, str] = Field(
        {},
        max_length=100,
        description=f"Leads to test beside H1 and H2, by name, as in `{{agenda: {_EXAMPLE}}}`. A "
        "side is the `supply` or `demand` of a group or a role, or an outside series.",
    )
    controls: Names = Field([], description="Outside series to hold constant in every test.")

    @field_validator("groups")
    @classmethod
    def _plain_groups(cls, groups: dict[str, Rule]) -> dict[str, Rule]:
        for name, rule in groups.items():
            if not re.fullmatch(r"\w+([ -]\w+)*", name):
                raise ValueError(f"name the group {name!r} with letters, digits and underscores")
            if name.lower() in ROLES or _spelling(name, groups) != name:
                raise ValueError(f"`{name}` is the name of a role or of another group. Rename it")
            others = [each for each in groups if EXCEPT not in groups[each]]
            for place, other in enumerate(rule.get(EXCEPT, [])):
                if (found := _spelling(other, ["core", *others])) is None:
                    raise ValueError(
                        f"the `except` of `{name}` takes `core`, or groups that have no `except` "
                        f"of their own, and `{other}` is neither"
                    )
                rule[EXCEPT][place] = found
        return groups

    @field_validator("hypotheses")
    @classmethod
    def _between_known_series(cls, given: dict[str, str], info: ValidationInfo) -> dict[str, str]:
        """Each is written in one way, which SQL takes apart."""
        if not {"groups", "series"} <= set(info.data):
            return given
        names = dict(_THEORY)
        for name, text in given.items():
            if not name.strip() or name.strip().upper() in _THEORY.values():
                raise ValueError("H1 and H2 are always tested. Give yours names of their own")
            cause, effect = sides_of(name, text, info.data)
            if (twin := names.setdefault(cause + ARROW + effect, name)) != name:
                raise ValueError(f"`{name}` is the same lead as {twin}. Take it out")
        return {name: lead for lead, name in names.items() if lead not in _THEORY}

    @model_validator(mode="after")
    def _controls_have_a_file(self) -> Self:
        if self.controls and not self.series:
            raise ValueError("`controls` names outside series, so set `series` to their file")
        return self

    @property
    def outside_names(self) -> list[str]:
        """The outside series that a hypothesis or `controls` names, in lower case."""
        sides = (side for lead in self.hypotheses.values() for side in lead.split(ARROW))
        return sorted({*map(str.lower, self.controls), *filter(is_outside, sides)})


def sides_of(name: str, text: str, settings: dict[str, Any]) -> tuple[str, str]:
    """The cause and the effect of a lead, each written in one way."""
    sides = [side.strip() for side in re.split(r"-+>|→|=>", text)]
    if len(sides) != 2 or not all(sides):
        raise ValueError(f"write `{name}` as one lead, such as {_EXAMPLE}")
    cause, effect = (_series(side, settings) for side in sides)
    if cause == effect or (is_outside(cause) and is_outside(effect)):
        raise ValueError(f"`{name}` needs two different series, and one of them a group's")
    return cause, effect


def _series(side: str, settings: dict[str, Any]) -> str:
    groups, has_periphery = settings["groups"], settings.get("roles") != "activity"
    roles = [role for role in ROLES if has_periphery or role != "periphery"]
    if found := re.fullmatch(r"(.+?)\s*[._]\s*(supply|demand)", side, re.IGNORECASE):
        name, measure = found[1], found[2].lower()
        group = _spelling(name, groups) or _spelling(name.lower().removesuffix("s"), roles)
        if group is None:
            known = ", ".join([*groups, *roles])
            raise ValueError(f"there is no group `{name}`. Add it to `groups`, or use: {known}")
        is_periphery = has_periphery and group in ROLES[1:]
        return f"{_PERIPHERY[measure] if is_periphery else group}.{measure}"
    if group := _spelling(side.partition(".")[0], [*groups, *roles]):
        raise ValueError(f"write `{group}.supply` or `{group}.demand` in place of `{side}`")
    if not settings["series"]:
        raise ValueError(
            f"`{side}` is no group's `.supply` or `.demand`. If it is an outside series, set "
            "`series` to its file"
        )
    return side.lower()


def _spelling(name: str, known: Collection[str]) -> str | None:
    return next((each for each in known if each.lower() == name.lower()), None)
