models:
  - name: int_lead_topics
    description: One row per topic that can be tested. An overlay topic lists the positions of its posts.
