"""Reads a live MongoDB database, in batches, as JSON records. It never writes."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import bson
import polars as pl
import pymongo
from pydantic_core import to_json
from pymongo.errors import OperationFailure, PyMongoError

from content_market.common.errors import UserError
from content_market.readers.documents import RECORDS, check_limits
from content_market.readers.names import PROBLEM, RECORD, SOURCE
from content_market.readers.sources import Source, content_of
from content_market.settings import Settings
from content_market.settings.input import PASSWORD_VARIABLE, refuse_password

_WAIT_SECONDS = 10


@contextmanager
def collection_sources(settings: Settings) -> Iterator[list[Source]]:
    """The database's collections, which can be read while this is open."""
    url = str(settings.input)
    refuse_password(url)
    options: dict[str, Any] = {"tz_aware": True, "datetime_conversion": "DATETIME_AUTO"}
    if "@" in url and (password := os.environ.get(PASSWORD_VARIABLE)):
        options["password"] = password
    if "serverselectiontimeoutms" not in url.lower():
        options["serverSelectionTimeoutMS"] = 1000 * _WAIT_SECONDS
    try:
        try:
            client: pymongo.MongoClient = pymongo.MongoClient(url, **options)
        except ValueError as error:
            raise PyMongoError(str(error)) from None
        with client:
            yield _sources(client.get_default_database(), settings)
    except (PyMongoError, bson.errors.BSONError) as error:
        cause = str(error).split(" (configured timeouts")[0].split(", full error")[0].rstrip(".")
        mend = "Check that the server runs, and that the URL is mongodb://user@host/database."
        if isinstance(error, OperationFailure) or "password" in cause:
            mend = f"Name the user in the URL, and put the password in {PASSWORD_VARIABLE}."
        raise UserError(f"{url} cannot be read: {cause}. {mend}") from None


def _sources(database: Any, settings: Settings) -> list[Source]:
    names = sorted(database.list_collection_names(authorizedCollections=True))
    for setting in ("post_collections", "user_collections", "profile_collections"):
        wanted, default = getattr(settings, setting), Settings.model_fields[setting].default
        absent = [name for name in wanted if name not in names]
        # A study need not have every usual collection, but a name that was typed must be there.
        if set(absent) - set(default) or (setting == "post_collections" and absent == wanted):
            raise UserError(
                f"The database {database.name} has no collection {', '.join(absent)}. Its "
                f"collections are: {', '.join(names) or 'none'}. Name yours with `{setting}`."
            )
    sources = []
    for name in names:
        content = "posts" if name in settings.post_collections else content_of(name, settings)
        source = Source(name, content, format="mongodb")
        source.records = partial(_records, database[name], source)
        if content == "posts" and name not in settings.post_collections:
            source.skip("not one of `post_collections`")
        sources.append(source)
    return sources


def _records(collection: Any, source: Source, size: int | None = None) -> Iterator[pl.DataFrame]:
    encode = partial(to_json, fallback=str, bytes_mode="base64")
    checksum, total, done, count = hashlib.sha256(), 0, 0, collection.estimated_document_count()
    for batch in collection.find_raw_batches(sort=[("_id", 1)], batch_size=(size or 0) // 5000):
        checksum.update(batch)
        total += len(batch)
        texts = pl.Series(
            map(encode, bson.decode_all(batch, collection.codec_options)), dtype=pl.Binary
        )
        places = range(done + 1, done + len(texts) + 1)
        records = pl.DataFrame(
            {SOURCE: source.name, RECORD: places, "json": texts.cast(pl.String), PROBLEM: None},
            schema=RECORDS,
        )
        check_limits(records, source.place)
        done += len(texts)
        yield records
    if collection.estimated_document_count() != count:
        raise UserError(
            f"{source.place} changed while it was being read. Wait until it has been written, "
            "or build from a copy."
        )
    source.checksum, source.size = checksum.hexdigest(), total
