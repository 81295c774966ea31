models:
  - name: int_variant_series
    description: One row per variant and series that it has, with the group and the measure behind its name.
