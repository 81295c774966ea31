models:
  - name: int_troll_posts
    description: >
      One row per post that could be scored, with its score, if it has one, and the key of its text.
