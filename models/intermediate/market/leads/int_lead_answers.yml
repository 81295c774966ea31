models:
  - name: int_lead_answers
    description: >
      One row per variant and ordered pair of series: `int_lead_pairs` with its verdict in words. A
      robustness check has no words of its own.
