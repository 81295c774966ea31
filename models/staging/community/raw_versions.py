import polars as pl

from content_market.building.serve import Dbt, Session, Table, step
from content_market.building.versions import installed_versions


@step
def model(dbt: Dbt, session: Session) -> Table:
    return pl.DataFrame(list(installed_versions().items()), ["package", "version"], orient="row")
