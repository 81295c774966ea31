from content_market.building.serve import Dbt, Session, Table, read_settings, step
from content_market.leads.subcommunities import find_subcommunities


@step
def model(dbt: Dbt, session: Session) -> Table:
    retweets = dbt.ref("int_member_retweets")
    settings = read_settings(dbt.ref("settings"))
    ends = "least(author, retweeter) as user_id, greatest(author, retweeter) as other_id"
    return find_subcommunities(retweets.select(ends).distinct().pl(), settings.seed)
