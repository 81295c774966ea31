models:
  - name: int_topic_merges
    description: One row per found topic that is kept, with its id after `topic_edits`.
