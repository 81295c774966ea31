"""Small inputs for the readers' tests, and a way to read them without dbt."""

import csv
import json
from dataclasses import dataclass
from datetime import datetime

import duckdb
import polars as pl

from content_market.readers.ingest import read_input, staged
from content_market.settings import Settings
from sql_models import Models

NOON = datetime(2024, 3, 15, 12, 30, 45)
LONG_ID = 1307530654519832577  # Odd, and past 2**53, so no double holds it.


@dataclass
class Read:
    files: pl.DataFrame
    records: pl.DataFrame
    users: pl.DataFrame
    follows: pl.DataFrame

    @property
    def posts(self):
        return self.records.filter(pl.col("problem").is_null()).sort("post_id")

    @property
    def problems(self):
        return self.records.drop_nulls("problem").sort("record").select("record", "problem").rows()

    def models(self, **settings):
        """The SQL models, on what was read."""
        entities = pl.DataFrame({"name": ["amp"], "code_point": [ord("&")]})
        given = {"raw_posts": self.records, "raw_users": self.users, "int_html_entities": entities}
        return Models(given, **settings)

    def filled(self, *names):
        """Each post's named fields, without the empty ones."""
        rows = self.posts.select(names).to_dicts()
        return [{key: value for key, value in row.items() if value is not None} for row in rows]


def read_into(output, place, **settings):
    settings = Settings(**{"input": str(place), "output": output, **settings})
    files = read_input(settings)
    with duckdb.connect() as session:
        tables = [staged(session, settings, name).pl() for name in ("posts", "users", "follows")]
    return Read(files, *tables)


def post(number=1, **fields):
    basics = {"id": str(number), "user_id": "7", "created_at": f"{NOON.isoformat()}Z"}
    return {**basics, "text": f"post {number}", **fields}


def tweet(number=1, user=7, **fields):
    return {
        "created_at": f"{NOON:%a %b %d %H:%M:%S +0000 %Y}",
        "id": number,
        "id_str": str(number),
        "text": f"post {number}",
        "user": {"id": user, "id_str": str(user), "screen_name": f"name{user}"},
        "in_reply_to_status_id": None,
        **fields,
    }


def as_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def write(path, content):
    """Write bytes, text, or records in the format that the file's name gives."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, list) and path.suffix == ".csv":
        with path.open("w", newline="", encoding="utf-8") as stream:
            writer = csv.DictWriter(stream, dict.fromkeys(key for row in content for key in row))
            writer.writeheader()
            writer.writerows(content)
    elif isinstance(content, list) and path.suffix == ".parquet":
        pl.DataFrame(content, infer_schema_length=None).write_parquet(path)
    elif isinstance(content, list) and path.suffix == ".xlsx":
        pl.DataFrame(content, infer_schema_length=None).write_excel(path)
    else:
        content = as_lines(content) if isinstance(content, list) else content
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path
