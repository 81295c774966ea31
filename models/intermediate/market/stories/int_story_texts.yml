models:
  - name: int_story_texts
    description: One row per story and sampled text.
