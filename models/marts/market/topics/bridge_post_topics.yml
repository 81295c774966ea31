models:
  - name: bridge_post_topics
    description: >
      One row per post and topic that holds it. Each post has exactly one row that is not an
      overlay, with the topic of `fct_posts`.
    data_tests:
      - unique: {arguments: {column_name: "(post_id, topic_id)"}}
    columns:
      - name: post_id
        data_type: varchar
        description: The post.
        data_tests:
          - relationships: {arguments: {to: ref('fct_posts'), field: post_id}}
      - name: topic_id
        data_type: integer
        description: A topic that holds the post.
        data_tests:
          - relationships: {arguments: {to: ref('dim_topics'), field: topic_id}}
      - name: is_overlay
        data_type: boolean
        description: >
          Whether the topic is an overlay or, with `clustering: queries`, a further topic of the
          post. Leave these rows out of totals.
