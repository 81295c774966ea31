models:
  - name: int_compared_values
    description: One row per member who has the attribute in `compare_by`, with its value as it was written.
