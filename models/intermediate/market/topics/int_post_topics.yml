models:
  - name: int_post_topics
    description: One row per post and topic that holds it, after `topic_edits`.
