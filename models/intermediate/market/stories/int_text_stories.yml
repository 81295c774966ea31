models:
  - name: int_text_stories
    description: One row per text that is in a topic, with its story. Empty without vectors.
