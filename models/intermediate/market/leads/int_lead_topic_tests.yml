models:
  - name: int_lead_topic_tests
    description: One row per variant, ordered pair of series and topic. The robustness checks are left out.
