from content_market.building.serve import Dbt, Parts, Session, read_settings, step
from content_market.topics.find import find_topics


@step
def model(dbt: Dbt, session: Session) -> Parts:
    posts = dbt.ref("int_posts")
    vectors = dbt.ref("int_vectors")
    scarcest = dbt.ref("int_scarcest_series")
    return find_topics(
        read_settings(dbt.ref("settings")),
        texts=dbt.ref("int_texts"),
        vectors_path=vectors.pl()["path"].item(),
        given=posts.aggregate("given_topic as name, count(*) as posts", "given_topic").pl(),
        scarcest=scarcest.pl(),
    )
