models:
  - name: int_timed_posts
    description: One row per post of the span that is on a story or, where there are none, on a topic.
