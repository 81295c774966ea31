models:
  - name: int_strata
    description: One row per member, with everything that decides their group in any variant.
