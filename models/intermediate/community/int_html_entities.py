from html.entities import name2codepoint

import polars as pl

from content_market.building.serve import Dbt, Session, Table, step


@step
def model(dbt: Dbt, session: Session) -> Table:
    entities = name2codepoint | {"apos": ord("'")}
    return pl.DataFrame({"name": list(entities), "code_point": list(entities.values())})
