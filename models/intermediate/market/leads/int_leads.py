from content_market.building.serve import Dbt, Parts, Session, read_settings, step
from content_market.leads.inputs import Inputs


@step
def model(dbt: Dbt, session: Session) -> Parts:
    variants = dbt.ref("int_variants")
    pairs = dbt.ref("int_variant_pairs")
    groups = dbt.ref("int_variant_groups")
    buckets = dbt.ref("int_variant_buckets")
    posts = dbt.ref("int_lead_posts")
    topics = dbt.ref("int_lead_topics")
    outside = dbt.ref("int_outside_series")
    settings = dbt.ref("settings")
    posts = posts.select("* exclude (post_id)")
    tables = (variants, pairs, groups, buckets, posts, topics, outside)
    return Inputs(*(table.pl() for table in tables)).find_leads(read_settings(settings))
