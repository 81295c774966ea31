models:
  - name: int_scarcest_series
    description: >
      One row per sampled post of the core's supply or the consumers' demand, whichever is sparser.
      `weight` is how many posts the row stands for.
