models:
  - name: int_placed_posts
    description: One row per post in the study, with its topic. That is null without the `market` analysis.
