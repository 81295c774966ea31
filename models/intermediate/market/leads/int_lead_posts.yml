models:
  - name: int_lead_posts
    description: One row per post of the span that is supply or demand, in order of time, as the tests read it.
