"""What was read and rejected, and how much of the span the collection covers."""

from collections.abc import Iterator

from content_market.report import Block, Chart, Market, Table, Text, section
from content_market.report.doubts import doubts

_MOST_ROWS = 100


@section("Check the reading first", place=5, needs=["fct_posts", "dim_users", "rpt_files"])
def reading(market: Market) -> Iterator[Block]:
    for doubt in doubts(market.connection):
        yield Text(doubt, has_code=True)


@section("What was read", place=95, needs=["rpt_ingest", "rpt_files"], is_folded=True)
def ingest(market: Market) -> Iterator[Block]:
    outcomes = market.query(
        """
        select
            in_words(outcome) as "Outcome", reason as "Reason", sum(row_count)::bigint as "Records",
            if(count(*) = 1, min(source), count(*) || ' files') as "From"
        from rpt_ingest
        group by outcome, reason
        order by outcome != 'kept', outcome, "Records" desc, reason
        """
    )
    kept = outcomes.filter(Outcome="Kept")["Records"].sum()
    yield Text(
        f"Post records read: {outcomes['Records'].sum():,}. Kept: {kept:,}. "
        "Any rejected record can be looked up in rpt_rejected_records."
    )
    yield Table("Records", outcomes)
    files = market.query(
        """
        select source as "File", content as "Read as", format as "Format", bytes as "Bytes",
            note as "Note"
        from rpt_files
        order by content != 'skipped', source, content
        limit ?
        """,
        _MOST_ROWS,
    )
    yield Table(
        "Files",
        files,
        caption="The first files only: rpt_files has them all." * (len(files) == _MOST_ROWS),
        is_folded="skipped" not in files["Read as"],
    )
    if market.has("rpt_coverage"):
        yield _coverage(market)


def _coverage(market: Market) -> Chart:
    date = f"Date ({market.run['timezone']})"
    days = market.query(
        """
        select
            local_day, posts as "Members' posts",
            case
                when not is_in_span then 'Not tested'
                when outage_hours > 0 then 'Has an outage'
                else 'Tested'
            end as "Day"
        from rpt_coverage
        -- A stray post from years before would squeeze the study into a corner.
        where core_coverage is not null or periphery_coverage is not null or is_in_span
        order by local_day desc
        limit 2000
        """
    )
    return Chart(
        "Posts a day, and the days that were tested",
        days.reverse().rename({"local_day": date}),
        mark="bar",
        x=date,
        y="Members' posts",
        color="Day",
        height=190,
        options={
            "x": {"timeUnit": "utcyearmonthdate"},
            "color": {"scale": {"domain": ["Tested", "Has an outage", "Not tested"]}},
        },
        caption="The tests cover the span in which the groups are really observed, less outages.",
    )
