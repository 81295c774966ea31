from content_market.building.serve import Dbt, Parts, Session, read_settings, step
from content_market.readers.tables import read_lines
from content_market.style.troll_labels import read_labels
from content_market.style.trolls import score_style


@step
def model(dbt: Dbt, session: Session) -> Parts:
    dbt.source("study_files", "troll_labels")
    dbt.source("study_files", "troll_texts")
    settings = read_settings(dbt.ref("settings"))
    posts = dbt.ref("int_troll_candidates")
    assert settings.troll_labels
    return score_style(
        read_labels(settings.troll_labels),
        posts.pl(),
        read_lines(settings.troll_texts) if settings.troll_texts else [],
        model=settings.troll_model,
        seed=settings.seed,
        ray_address=settings.ray_address,
    )
