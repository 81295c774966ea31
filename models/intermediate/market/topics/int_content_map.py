from content_market.building.serve import Dbt, Session, Table, step
from content_market.topics.content_map import map_posts


@step
def model(dbt: Dbt, session: Session) -> Table:
    posts = dbt.ref("int_map_posts")
    vectors = dbt.ref("int_vectors")
    return map_posts(posts.pl(), vectors.pl()["path"].item())
