models:
  - name: int_clock
    description: One row per stretch of time in which the study's clock keeps one offset from UTC.
