from content_market.building.serve import Dbt, Session, Table, read_settings, step
from content_market.encoders import open_vectors
from content_market.topics.naming import for_clustering
from content_market.topics.stories import find_stories


@step
def model(dbt: Dbt, session: Session) -> Table:
    settings = read_settings(dbt.ref("settings"))
    texts = dbt.ref("int_story_candidates")
    words = dbt.ref("int_texts")
    stored = dbt.ref("int_vectors")
    path = stored.pl()["path"].item()
    vectors = for_clustering(open_vectors(path), words) if path else None
    return find_stories(texts.pl(), vectors, settings.seed)
