from content_market.building.serve import Dbt, Session, Table, read_settings, step
from content_market.encoders import open_vectors
from content_market.topics.stories import find_stories


@step
def model(dbt: Dbt, session: Session) -> Table:
    settings = read_settings(dbt.ref("settings"))
    texts = dbt.ref("int_story_candidates")
    vectors = dbt.ref("int_vectors")
    path = vectors.pl()["path"].item()
    return find_stories(texts.pl(), open_vectors(path) if path else None, settings.seed)
