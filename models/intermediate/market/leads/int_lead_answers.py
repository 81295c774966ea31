from content_market.building.serve import Dbt, Session, Table, read_settings, step
from content_market.leads.wording import word_answers


@step
def model(dbt: Dbt, session: Session) -> Table:
    pairs = dbt.ref("int_lead_pairs")
    tests = dbt.ref("int_lead_topic_tests")
    topics = dbt.ref("int_lead_topics")
    return word_answers(pairs.pl(), tests.pl(), topics.pl(), read_settings(dbt.ref("settings")))
