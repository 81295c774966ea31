models:
  - name: int_leads
    description: >
      The tests of every variant, in parts. `pairs` has one row per variant and ordered pair of
      series. `topics`, `controls`, `curves` and `episodes` have those of the main and the
      comparison variant.
