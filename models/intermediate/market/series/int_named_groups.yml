models:
  - name: int_named_groups
    description: One row per group of the setting `groups` and member of it.
