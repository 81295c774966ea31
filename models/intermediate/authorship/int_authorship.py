from content_market.building.serve import Dbt, Parts, Session, read_settings, step
from content_market.style.author_corpus import read_corpus, read_unattributed
from content_market.style.authorship import attribute


@step
def model(dbt: Dbt, session: Session) -> Parts:
    dbt.source("study_files", "unattributed")
    dbt.source("study_files", "authorship_corpus")
    settings = read_settings(dbt.ref("settings"))
    posts = dbt.ref("int_posts")
    assert settings.unattributed
    lines = read_unattributed(settings.unattributed)
    if settings.authorship_corpus:
        corpus = read_corpus(settings.authorship_corpus)
    else:
        corpus = posts.filter("kind != 'retweet'").select("user_id, text").pl()
    return attribute(
        corpus,
        lines,
        model=settings.authorship_model,
        unknown_author_share=settings.unknown_author_share,
        seed=settings.seed,
    )
