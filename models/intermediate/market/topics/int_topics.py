from content_market.building.serve import Dbt, Parts, Session, read_settings, step
from content_market.topics.describe import describe_topics


@step
def model(dbt: Dbt, session: Session) -> Parts:
    dbt.source("study_files", "topic_edits")
    settings = read_settings(dbt.ref("settings"))
    found = dbt.ref("int_found_topics")
    sample = dbt.ref("int_topic_texts")
    return describe_topics(found.pl(), sample.pl(), edits_file=settings.topic_edits)
