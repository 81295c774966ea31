from content_market.building.serve import Dbt, Parts, Session, read_settings, step
from content_market.leads.earliness import account_timing


@step
def model(dbt: Dbt, session: Session) -> Parts:
    posts = dbt.ref("int_timed_posts")
    study = dbt.ref("int_study")
    settings = read_settings(dbt.ref("settings"))
    reach = float(study.pl()["reach_seconds"].item())
    return account_timing(
        posts.pl(), reach=reach, significance=settings.significance, seed=settings.seed
    )
