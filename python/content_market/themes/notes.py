"""What a reader should know about a fit. The fit records facts, and a later step words them."""

import json
from typing import Any, NamedTuple

import polars as pl

_SENTENCES = {
    "too_little_text": "There is too little text for themes: the vocabulary has {terms:,} terms, "
    "used in {documents:,} documents. Two themes need {needed_terms} terms and {needed_documents} "
    "documents. A term counts when it is not a stop word and is in {min_documents} documents "
    "(`theme_min_documents`).",
    "missing_levels": "`{name}` is missing in {gaps:,} of {documents:,} documents. They are kept, "
    "as the level {level}.",
    "missing_numbers": "`{name}` is missing in {gaps:,} of {documents:,} documents. They are kept, "
    "with a mean of their own.",
    "wordless_posts": "Posts with only stop words, or words too rare to keep, have no themes: "
    "{left_out:,} of {posts:,}.",
    "fewer_themes": "There is text enough for {largest} themes, not {wanted}: each needs "
    "{documents} documents and {terms} terms.",
    "smallest_size": "Two themes did best. There may be more, with too little text to show them.",
    "largest_size": "`auto` tries at most {size} themes. List larger numbers in `themes`.",
    "unsettled": "The fit had not quite settled: its last pass changed the likelihood by "
    "{change:.4%}. Raise `theme_passes` to go on.",
    "unknown_effects": "These effects have too few users or documents, or mirror other covariates, "
    "so are left out: {names}.",
    "one_user_effects": "These effects rest on one user, so say nothing of a wider group: {names}.",
}


class Note(NamedTuple):
    kind: str
    facts: dict[str, Any]


def note_table(notes: list[Note]) -> pl.DataFrame:
    """`position`, `kind`, and the `facts` as JSON."""
    rows = [(note.kind, json.dumps(note.facts)) for note in notes]
    schema = dict.fromkeys(Note._fields, pl.String)
    return pl.DataFrame(rows, schema, orient="row").with_row_index("position", 1)


def word_notes(notes: pl.DataFrame) -> pl.DataFrame:
    """`position` and `note`, from a `note_table`."""
    sentences = [
        _sentence(kind, json.loads(facts)) for kind, facts in notes["kind", "facts"].rows()
    ]
    return notes.select("position", note=pl.Series(sentences, dtype=pl.String))


def _sentence(kind: str, facts: dict[str, Any]) -> str:
    return _SENTENCES[kind].format_map(facts | {"names": ", ".join(facts.get("names", []))})
