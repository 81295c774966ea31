models:
  - name: int_forgotten_vectors
    description: One row. How many cached vectors were removed, because their texts are gone from the input.
