from content_market.building.serve import Dbt, Parts, Session, read_settings, step
from content_market.events.watching import watch
from content_market.events.watchlists import read_watchlists


@step
def model(dbt: Dbt, session: Session) -> Parts:
    dbt.source("study_files", "watchlists")
    settings = read_settings(dbt.ref("settings"))
    posts = dbt.ref("int_posts")
    staged = dbt.ref("stg_posts")
    members = dbt.ref("int_members")
    now = posts.max("created_at").fetchall()[0][0]
    # A retweet passes a report on, and is no second witness.
    written = posts.filter("kind != 'retweet' and clean_text is not null")
    # An official account need not be a member, so the name on the post comes first.
    written = written.join(staged.select("post_id, username as signed"), "post_id")
    written = written.join(members.select("user_id, username as listed"), "user_id", "left")
    written = written.select(
        "post_id, user_id, coalesce(signed, listed) as username, created_at, clean_text, "
        "latitude, longitude"
    )
    return watch(written, read_watchlists(settings.watchlists), now)
