models:
  - name: int_ordered_posts
    description: One row per post of the span that is supply or demand, numbered in order of time.
