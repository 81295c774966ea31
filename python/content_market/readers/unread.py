"""Formats that people keep posts in and that are not read, each with the way to one that is."""

_ADVICE = {
    ".zip .tar .tgz .7z .rar": "an archive: unpack it to have it read",
    ".rdata .rda": "an R workspace, which is not read: load it, and save the table with saveRDS",
    ".pkl .pickle": "a Python pickle, which is not read: save the table with to_parquet",
    ".feather .arrow .orc .avro .h5 .hdf5 .fst .qs": "a {suffix} table, which is not read: "
    "save it as Parquet",
    ".dta .sav .sas7bdat": "a Stata, SPSS or SAS file, which is not read: export it as CSV, "
    "with the ids as text",
    ".db .sqlite .sqlite3 .duckdb .sql": "a database, which is not read: export its posts as CSV",
    ".bson": "a MongoDB dump, which is not read: turn it into JSON with bsondump",
    ".html .htm": "a web page, which is not read: if it is Telegram's, export the chat as JSON",
    ".car": "a Bluesky repository, which is not read: collect the account's feed as JSON",
    ".xml .gexf .graphml .gdf": "XML or a graph, which is not read: export the posts as CSV",
    ".numbers .xlsb .pdf .docx": "a document, which is not read: export the table as CSV or xlsx",
}


def unread_format(suffix: str) -> str | None:
    """What a file with this extension is, and what to do about it."""
    for suffixes, advice in _ADVICE.items():
        if suffix in suffixes.split():
            return advice.format(suffix=suffix)
    return None
