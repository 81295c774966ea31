from content_market.building.serve import Dbt, Session, Table, read_settings, step
from content_market.encoders.forgetting import forget_other_texts


@step
def model(dbt: Dbt, session: Session) -> Table:
    dbt.ref("int_texts")  # An input that fails its checks must cost no vectors.
    return forget_other_texts(dbt.ref("int_clean_texts"), read_settings(dbt.ref("settings")))
