models:
  - name: int_named_parents
    description: >
      One row per post that knows its parent's author only by name, with the account that had the
      name at the time.
