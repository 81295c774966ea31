"""The names that people and programs give to the plain format's columns, best first.

Case and the marks between words do not matter. A dot may also lead into a column of objects.
"""

_RETWEETED, _QUOTED = "retweeted_status", "quoted_status"

HANDLES = (
    "screen_name user_screen_name user.screen_name username author.username user.username handle "
    "user_handle author.handle author_screen_name from_user from_user_name account_handle"
)
# A post's own address, which ends in its id.
LINKS = "tweet_url status_url twitter_url permalink url link"

ALIASES = {
    # An `_str` id wins over a numeric one, which JavaScript may have rounded.
    "id": "id_str id tweet_id post_id status_id tweet_id_str message_id comment_id",
    "user_id": "user_id_str user_id author_id user.id_str user.id author.id account_id "
    "from_user_id_str from_user_id from_id author user",
    "created_at": "tweet_created_at datetime timestamp timestamp_utc created_utc posted_at "
    "published_at publish_date tweet_time created_time date_created created date post_date "
    "tweet_date time",
    "text": "full_text text tweet_text post_text raw_content content tweet body message",
    "retweet_id": f"retweeted_id retweet_status_id {_RETWEETED}.id_str {_RETWEETED}.id "
    "retweeted_tweet.id retweet_tweet_id referenced_tweets.retweeted.id repost_id",
    "retweet_user_id": f"retweeted_user_id {_RETWEETED}.user.id_str {_RETWEETED}.user.id "
    "retweeted_author_id",
    "retweet_username": "retweet_screen_name retweeted_screen_name retweeted_username "
    f"{_RETWEETED}.user.screen_name retweeted_user retweeted_author forwarded_from",
    "quote_id": f"{_QUOTED}.id_str quoted_id {_QUOTED}.id quoted_tweet.id quote_tweet_id "
    "quoted_tweet_tweet_id referenced_tweets.quoted.id",
    "quote_user_id": f"quoted_user_id {_QUOTED}.user.id_str {_QUOTED}.user.id quoted_author_id",
    "quote_username": f"quoted_screen_name quoted_username {_QUOTED}.user.screen_name quoted_user "
    "quote_author quoted_author",
    "reply_id": "in_reply_to_status_id_str in_reply_to_status_id in_reply_to_tweet_id "
    "in_reply_to_id reply_to_status_id referenced_tweets.replied_to.id reply_to_id "
    "reply_to_sid",
    "reply_user_id": "in_reply_to_user_id_str in_reply_to_user_id in_reply_to_user.id "
    "reply_to_user_id reply_to_uid",
    "reply_username": "in_reply_to_screen_name in_reply_to_username reply_to_screen_name "
    "reply_to_username reply_to_sn replied_user replied_author",
    "parent_id": "parent_post_id parent_tweet_id referenced_tweet_id referenced_id",
    "parent_user_id": "parent_author_id referenced_user_id referenced_author_id",
    "parent_username": "parent_author parent_screen_name",
    "username": HANDLES,
    "lang": "language tweet_language",
    "latitude": "lat",
    "longitude": "lon lng long",
}

# These tell something about a post, and stay covariates too. Any one of a row's may tell it.
HINTS = {
    "kind": "kind tweet_type post_type referenced_tweet_type reference_type type",
    "is_retweet": "is_retweet is_repost is_reblog is_forward is_rt retweet",
    "is_quote": "is_quote is_quote_tweet is_quote_status",
    "is_reply": "is_reply",
    "is_advert": "is_ad is_promoted promoted",
    "timezone": "timezone tz",
    "time": "time",
    "parent_text": f"parent_text {_RETWEETED}.extended_tweet.full_text {_RETWEETED}.full_text "
    f"{_RETWEETED}.text",
    "long_text": "extended_tweet.full_text note_tweet.text",
}

KIND_WORDS = {
    "retweet": "retweet retweeted retweets rt repost reposted reblog boost share forward forwarded",
    "quote": "quote quoted quotes quotetweet quotedtweet quotepost qt",
    "reply": "reply replied repliedto replies replyto comment",
}
