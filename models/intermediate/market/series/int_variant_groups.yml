models:
  - name: int_variant_groups
    description: One row per variant and stratum of members, with their group in it.
