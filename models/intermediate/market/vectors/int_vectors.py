from content_market.building.serve import Dbt, Session, Table, read_settings, step
from content_market.encoders.community import embed_community


@step
def model(dbt: Dbt, session: Session) -> Table:
    settings = read_settings(dbt.ref("settings"))
    dbt.ref("int_forgotten_vectors")  # It renumbers the rows of the cache.
    return embed_community(dbt.ref("int_texts"), dbt.ref("int_posts"), settings)
