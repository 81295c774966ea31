models:
  - name: fct_theme_effects
    description: >
      One row per theme and comparison in `theme_prevalence`: how much the theme's weight differs,
      with the other covariates held fixed. Empty without covariates.
    data_tests:
      - unique: {arguments: {column_name: "(theme_id, covariate)"}}
    columns:
      - name: theme_id
        data_type: integer
        description: The theme.
        data_tests:
          - relationships: {arguments: {to: ref('dim_themes'), field: theme_id}}
      - name: covariate
        data_type: varchar
        description: >
          The comparison: `party=R` for a level, `age` for a slope, `s(day)` for a spline's rise
          from the lower quartile to the upper, and `a:b` for an interaction.
      - {name: variable, data_type: varchar, description: The covariate's name alone.}
      - name: level
        data_type: varchar
        description: "The level compared, or a spline's upper quartile. Null for a slope."
      - {name: baseline, data_type: varchar, description: What it is compared with. Null for a slope.}
      - name: estimate
        data_type: double
        description: >
          The weight at the level less the weight at the baseline, or the change for each unit. 0.05
          is five more words in a hundred.
      - {name: ci_low, data_type: double, description: The lower end of the 95% interval.}
      - {name: ci_high, data_type: double, description: The upper end of the 95% interval.}
      - name: std_error
        data_type: double
        description: "The standard error, which allows for uncertain weights and for likeness among a user's posts."
      - {name: p_value, data_type: double, description: The two-sided p-value of no difference.}
      - name: q_value
        data_type: double
        description: The p-value corrected over all rows of this mart (Benjamini and Hochberg).
      - name: is_one_user
        data_type: boolean
        description: "True when the figure is about single users, so that the interval is about their posts alone."
