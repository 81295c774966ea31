from content_market.building.serve import Dbt, Parts, Session, read_part, read_settings, step
from content_market.topics.describe import describe_topics


@step
def model(dbt: Dbt, session: Session) -> Parts:
    settings = read_settings(dbt.ref("settings"))
    fit = dbt.ref("int_topic_fit")
    sample = dbt.ref("int_topic_texts")
    return describe_topics(
        read_part(fit, "topics").pl(), sample.pl(), edits_file=settings.topic_edits
    )
