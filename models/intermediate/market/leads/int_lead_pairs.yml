models:
  - name: int_lead_pairs
    description: One row per variant and ordered pair of series, with its test and its verdict.
