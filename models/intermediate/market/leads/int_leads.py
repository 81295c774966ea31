from content_market.building.serve import Dbt, Parts, Session, read_settings, step
from content_market.leads import find_leads
from content_market.leads.variants import Variants


@step
def model(dbt: Dbt, session: Session) -> Parts:
    variants = dbt.ref("int_variants")
    pairs = dbt.ref("int_variant_pairs")
    groups = dbt.ref("int_variant_groups")
    buckets = dbt.ref("int_variant_buckets")
    posts = dbt.ref("int_lead_posts")
    topics = dbt.ref("int_lead_topics")
    settings = dbt.ref("settings")
    return find_leads(
        pairs.pl().join(variants.pl(), on="variant"),
        Variants(posts.select("* exclude (post_id)").pl(), groups.pl(), buckets.pl()),
        topics.pl(),
        read_settings(settings),
    )
