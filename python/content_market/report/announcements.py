"""The leads that nobody predicted, and that are sure enough to be told."""

from duckdb import DuckDBPyConnection

MOST_ANNOUNCED = 8


def other_leads(marts: DuckDBPyConnection) -> list[str]:
    """The first sentence of each one's answer, strongest first."""
    leads = marts.sql(
        """
        select regexp_extract(answer, '^(.*?p [<=] [0-9.e-]+\\)\\.)', 1)
        from (from rpt_hypotheses union all by name from rpt_group_leads)
        where verdict = 'supported' and hypothesis is null
            and q_value < (select (settings ->> 'significance')::double from run_info)
        order by p_value, cause, effect
        """
    ).fetchall()
    rest = len(leads) - MOST_ANNOUNCED
    more = [f"rpt_hypotheses and rpt_group_leads have {rest} more."] if rest > 0 else []
    return [sentence for (sentence,) in leads[:MOST_ANNOUNCED]] + more
