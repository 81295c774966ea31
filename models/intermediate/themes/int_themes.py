from content_market.building.serve import Dbt, Parts, Session, read_settings, step
from content_market.themes.analysis import find_themes


@step
def model(dbt: Dbt, session: Session) -> Parts:
    settings = read_settings(dbt.ref("settings"))
    posts = dbt.ref("int_theme_posts")
    texts = dbt.ref("int_texts")
    users = dbt.ref("int_member_attributes")
    return find_themes(
        posts.filter("post_id = counted_post_id").pl(),
        texts.select("text_id, text").pl(),
        users.pl(),
        settings,
    )
