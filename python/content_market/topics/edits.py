"""Renames and merges from the analyst's table."""

from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from content_market.common.errors import UserError
from content_market.readers.tables import read_table


@dataclass(frozen=True)
class Edits:
    """By topic id: the topic that it becomes part of, and the new labels of those that remain."""

    merged_into: dict[int, int] = field(default_factory=dict)
    labels: dict[int, str] = field(default_factory=dict)


def read_edit_table(path: Path) -> pl.DataFrame:
    """The rows that ask for a change."""
    aliases = {
        "topic": ["topic_id"],
        "rename_to": ["new_label", "new_name", "rename"],
        "merge_into": ["merge", "merge_with"],
    }
    changes = ["rename_to", "merge_into"]
    table = read_table(path, required=["topic"], optional=changes, aliases=aliases, line="line")
    rows = table.select("line", "topic", *changes).filter(
        pl.any_horizontal(pl.col(changes).is_not_null())
    )
    if len(table) and rows.is_empty():
        raise UserError(f"{path} changes no topic. Fill a `rename_to` or a `merge_into` column.")
    return rows


def resolve_edits(path: Path, topics: pl.DataFrame) -> Edits:
    """`topics` has `topic_id`, `kind` and `label`. Topics that end with one label are merged."""
    kinds = dict(topics.select("topic_id", "kind").rows())
    labels = dict(topics.select("topic_id", "label").rows())
    # A label wins over an id, since given topics may have numbers for labels.
    named = {str(topic_id): topic_id for topic_id in labels}
    named |= {label.casefold(): topic_id for topic_id, label in labels.items()}
    named |= {label: topic_id for topic_id, label in labels.items()}
    homes = {topic_id: topic_id for topic_id in labels}
    renamed: dict[int, str] = {}

    def find(name: str | None, line: int) -> int:
        topic_id = named.get(name or "", named.get((name or "").casefold()))
        if topic_id is None:
            raise UserError(
                f"{path}, line {line}: no topic has the label or id {name or ''!r}. Topics change "
                "with the input and the settings: take `found_label` from `dim_topics` again, or "
                "keep an earlier build's topics, edits included, with `topics_from`."
            )
        return topic_id

    def merge(topic_id: int, into: int, line: int) -> None:
        if kinds[topic_id] != kinds[into]:
            raise UserError(
                f"{path}, line {line}: {labels[topic_id]!r} ({kinds[topic_id]}) cannot merge with "
                f"{labels[into]!r} ({kinds[into]}). Merge topics of one kind only."
            )
        old, new = homes[topic_id], homes[into]
        homes.update({member: new for member, home in homes.items() if home == old})

    rows = read_edit_table(path).rows()
    for line, topic, _, merge_into in rows:
        if merge_into:
            merge(find(topic, line), find(merge_into, line), line)
    for line, topic, label, _ in rows:
        if label and renamed.setdefault(homes[find(topic, line)], label) != label:
            raise UserError(
                f"{path}, line {line}: {topic!r} is renamed {label!r} here and "
                f"{renamed[homes[find(topic, line)]]!r} above. Keep one name."
            )
    lines = {homes[find(topic, line)]: line for line, topic, label, _ in rows if label}
    owners = {labels[home]: home for home in homes.values() if home not in renamed}
    for home, label in sorted(renamed.items()):
        merge(home, owners.setdefault(label, home), lines[home])
    return Edits({key: home for key, home in homes.items() if key != home}, renamed)
