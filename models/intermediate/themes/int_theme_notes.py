from content_market.building.serve import Dbt, Session, Table, read_part, step
from content_market.themes.notes import word_notes


@step
def model(dbt: Dbt, session: Session) -> Table:
    fit = dbt.ref("int_themes")
    return word_notes(read_part(fit, "notes").pl())
