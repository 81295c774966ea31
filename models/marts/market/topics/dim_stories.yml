models:
  - name: dim_stories
    description: >
      One row per story: a few texts of one topic that say much the same, with all their posts.
      Empty in a build with no vectors.
    data_tests:
      - unique: {arguments: {column_name: "story_id"}}
    columns:
      - {name: story_id, data_type: integer, description: The story. Numbered from the largest.}
      - {name: topic_id, data_type: integer, description: Its topic in dim_topics.}
      - {name: label, data_type: varchar, description: The words that its texts share and few other stories have.}
      - {name: posts, data_type: bigint, description: "Its posts, retweets included."}
      - {name: users, data_type: bigint, description: The users who posted them.}
      - {name: first_at, data_type: timestamp, description: "Its first post, in UTC."}
      - {name: middle_at, data_type: timestamp, description: When half of its posts were out.}
      - {name: last_at, data_type: timestamp, description: Its last post.}
      - name: first_post_id
        data_type: varchar
        description: >
          Its first post that is no retweet or, without one, its first.
