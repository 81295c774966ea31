models:
  - name: int_found_topics
    description: One row per topic as it was found, before `topic_edits` merges or renames any.
