models:
  - name: int_described_topics
    description: One row per topic, with -1 for the posts that have none. Each has its label and terms.
