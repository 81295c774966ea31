models:
  - name: fct_posts
    description: >
      One row per post in the study. Posts by users who are not members are here too, but enter no
      series.
    columns:
      - name: post_id
        data_type: varchar
        description: The post's id.
        data_tests:
          - unique
      - name: user_id
        data_type: varchar
        description: "Its author or, for a retweet, the retweeter. In dim_users when `is_member`."
      - name: created_at
        data_type: timestamp
        description: "When it was posted, in UTC. A retweet has its own time, not its parent's."
      - {name: kind, data_type: varchar, description: "`original`, `quote`, `retweet` or `reply`."}
      - {name: text, data_type: varchar, description: The text as read. Null for a retweet of one of `exclude_users`.}
      - name: parent_post_id
        data_type: varchar
        description: "The post that it retweets, quotes or replies to, where known."
      - name: parent_user_id
        data_type: varchar
        description: "The parent's author, where known. The parent's own row wins."
      - name: topic_id
        data_type: integer
        description: "Its topic in dim_topics: -1 for none, and null without the `market` analysis."
      - {name: is_member, data_type: boolean, description: Whether `user_id` is a member.}
      - name: is_parent_member
        data_type: boolean
        description: Whether `parent_user_id` is a member. An unknown author is not.
      - {name: lang, data_type: varchar, description: The language that the input gave.}
      - {name: app, data_type: varchar, description: "The app that posted it: the input's `source`."}
      - {name: latitude, data_type: double, description: The latitude that the input gave.}
      - {name: longitude, data_type: double, description: The longitude that the input gave.}
      - name: covariates
        data_type: varchar
        description: "The input's other columns, as the text of one JSON object."
      - name: story_id
        data_type: integer
        description: "Its story in dim_stories. Null without a topic, and in a build with no vectors."
