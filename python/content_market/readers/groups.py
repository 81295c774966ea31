"""Who is in which group, by the attributes of the users file."""

import polars as pl
from duckdb import DuckDBPyRelation

from content_market.common.errors import UserError
from content_market.common.phrasing import count, listed
from content_market.readers.attributes import find_attribute, own_attributes
from content_market.readers.values import folded
from content_market.settings.question import ARROW, EXCEPT, USERS, QuestionSettings, is_outside

_MOST_NAMED = 12


def compared_values(users: DuckDBPyRelation, names: list[str]) -> pl.DataFrame:
    """The `user_id` and crossed `value` of each member of `dim_users` who has every attribute."""
    if not names:
        return pl.DataFrame(schema={"user_id": pl.String, "value": pl.String})
    crossed = _attribute(users, names[0], "compare_by").drop_nulls()
    for name in names[1:]:
        crossed = crossed.join(_attribute(users, name, "compare_by").drop_nulls(), on="user_id")
        crossed = crossed.select("user_id", value=pl.col("value") + " " + pl.col("value_right"))
    if crossed.is_empty():
        if "subcommunity" in map(str.lower, names):
            raise UserError(
                "Who retweets whom shows one community, so there is no `subcommunity` for "
                "`compare_by` to compare. Name a column of the users file, or take it out."
            )
        wanted = " and ".join(f'a "{name}"' for name in names)
        raise UserError(f"No member has {wanted}, so `compare_by` has nothing to compare.")
    return crossed


def named_groups(users: DuckDBPyRelation, settings: QuestionSettings) -> pl.DataFrame:
    """A `user_group` and `user_id` for each member of `dim_users` and each of their `groups`."""
    members = users.select("user_id, username, is_core, is_producer, is_consumer").pl()
    roles = ("core", "producer", "consumer")
    groups = {role: set(members.filter(f"is_{role}")["user_id"]) for role in roles}
    for name, rule in sorted(settings.groups.items(), key=lambda group: EXCEPT in group[1]):
        groups[name] = set(members["user_id"])
        for key, values in rule.items():
            if key == EXCEPT:
                groups[name].difference_update(*(groups[other] for other in values))
            elif key == USERS:
                groups[name] &= _named(members, values, f"groups.{name}")
            else:
                groups[name] &= _having(users, key, values, f"groups.{name}")
        if not groups[name]:
            raise UserError(
                f"The group `{name}` has nobody in it: no member fits "
                f"{listed([f'`{key}`' for key in rule], _MOST_NAMED)} at once. Loosen its rule."
            )
    for name, lead in settings.hypotheses.items():
        sides = {side.rpartition(".")[0] for side in lead.split(ARROW) if not is_outside(side)}
        if len(sides) == 2:
            refuse_overlap(name, {side: groups[side] for side in sides}, members)
    rows = [(name, user_id) for name in settings.groups for user_id in sorted(groups[name])]
    return pl.DataFrame(rows, {"user_group": pl.String, "user_id": pl.String}, orient="row")


def _attribute(users: DuckDBPyRelation, name: str, setting: str) -> pl.DataFrame:
    if (column := find_attribute(name, users.columns)) is None:
        theirs = own_attributes(users.columns)
        raise UserError(
            f'The setting `{setting}` names "{name}", which is not a column of the users file. '
            + (f"Use one of: {', '.join(theirs)}." if theirs else "Add it to users.csv.")
        )
    return users.select(f"user_id, #{users.columns.index(column) + 1}::varchar as value").pl()


def _plain(value: pl.Expr) -> pl.Expr:
    """`D` is `d`, and a spreadsheet's `2.0` is `2`."""
    return folded(value).str.replace(r"^(-?\d+)\.0+$", "$1")


def _having(users: DuckDBPyRelation, name: str, values: list[str], setting: str) -> set[str]:
    found = _attribute(users, name, setting).drop_nulls().with_columns(key=_plain(pl.col("value")))
    wanted = pl.DataFrame({"value": values}).with_columns(key=_plain(pl.col("value")))
    if len(unknown := wanted.join(found, on="key", how="anti")):
        known = found.group_by("value").len().sort("len", "value", descending=[True, False])
        raise UserError(
            f'The setting `{setting}` asks for the {name} "{unknown["value"][0]}", which no member '
            f"has. The members have: {listed(known['value'].to_list(), _MOST_NAMED) or 'none'}."
        )
    return set(found.join(wanted, on="key", how="semi")["user_id"])


def _named(members: pl.DataFrame, names: list[str], setting: str) -> set[str]:
    """By id or else by username, as in `core`."""
    handle = pl.col("username").str.strip_chars_start("@").str.to_lowercase()
    handles = members.select("user_id", handle).sort("user_id")
    ids = set(members["user_id"]).intersection(names)
    for name in sorted(set(names) - ids):
        found = handles.filter(username=name.lstrip("@").lower())["user_id"]
        if len(found) != 1:
            problem = (
                f"the username of several accounts. Give the id you mean: {', '.join(found)}"
                if len(found)
                else "not the id or username of a member. Check the spelling, and put ids in quotes"
            )
            raise UserError(f'The setting `{setting}` names "{name}", which is {problem}.')
        ids.add(found.item())
    return ids


def refuse_overlap(hypothesis: str, sides: dict[str, set[str]], members: pl.DataFrame) -> None:
    """An account on both sides would be compared with itself."""
    inner, outer = sorted(sides, key=lambda name: (name != "core", len(sides[name]), name))
    if shared := sides[inner] & sides[outer]:
        names = members.filter(pl.col("user_id").is_in(shared)).sort("user_id")
        examples = names.select(pl.coalesce("username", "user_id")).to_series().to_list()
        mend = (
            "Name a group of your own in place of the role"
            if {inner, outer} & {"producer", "consumer"}
            else f"Narrow one of them, or add `except: {inner}` to the rule of `{outer}`"
        )
        raise UserError(
            f"The two sides of the hypothesis `{hypothesis}` overlap: `{inner}` and `{outer}` "
            f"share {count(len(shared), 'account')} ({listed(examples, 3)}). {mend}."
        )
