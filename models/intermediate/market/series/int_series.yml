models:
  - name: int_series
    description: One row per published variant, topic, bucket and group with any count.
