models:
  - name: int_outside_series
    description: One row per outside series that is used, topic and step that is no gap.
