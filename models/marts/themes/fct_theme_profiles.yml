models:
  - name: fct_theme_profiles
    description: >
      One row per theme, covariate and point: the theme's expected weight at each level of a
      category, or along a number or time, with the other covariates at their means.
    columns:
      - name: theme_id
        data_type: integer
        description: The theme.
        data_tests:
          - relationships: {arguments: {to: ref('dim_themes'), field: theme_id}}
      - {name: variable, data_type: varchar, description: "The covariate, or `day:party` for a curve by level."}
      - {name: level, data_type: varchar, description: The category's level. Null along a number alone.}
      - name: value
        data_type: double
        description: "The number; for a time, days since the first. Null for a category alone."
      - name: local_time
        data_type: timestamp
        description: "The time, on the clock of the study's zone. Null for other covariates."
      - {name: estimate, data_type: double, description: "The expected weight, kept within 0 to 1."}
      - {name: ci_low, data_type: double, description: The lower end of the 95% interval.}
      - {name: ci_high, data_type: double, description: The upper end of the 95% interval.}
      - name: is_one_user
        data_type: boolean
        description: "True when the figure is about single users, so that the interval is about their posts alone."
