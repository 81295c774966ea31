import polars as pl

from content_market.building.serve import Dbt, Session, Table, step
from content_market.common.markup import CODE_POINTS


@step
def model(dbt: Dbt, session: Session) -> Table:
    return pl.DataFrame({"name": list(CODE_POINTS), "code_point": list(CODE_POINTS.values())})
