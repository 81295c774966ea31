models:
  - name: int_hypotheses
    description: One row per hypothesis, with the names of its two series. `is_own` is false for H1 and H2.
