models:
  - name: int_buckets
    description: One row per bucket of the span, with any reason why it is missing data.
