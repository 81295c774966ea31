models:
  - name: int_story_candidates
    description: One row per text that is in a topic, with its posts.
