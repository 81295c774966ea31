from content_market.building.serve import Dbt, Session, Table, step
from content_market.topics.story_labels import label_stories


@step
def model(dbt: Dbt, session: Session) -> Table:
    texts = dbt.ref("int_story_texts")
    return label_stories(texts.pl())
