models:
  - name: int_compared_values
    description: One row per member who has every attribute in `compare_by`, with the values as they were written.
