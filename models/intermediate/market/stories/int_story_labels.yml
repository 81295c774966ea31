models:
  - name: int_story_labels
    description: One row per story that has a content word, with its label.
