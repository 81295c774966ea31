models:
  - name: int_demand
    description: One row, with the kinds of post that count as attention.
