models:
  - name: fct_lead_curves
    description: >
      One row per tested pair and lag: how much more the effect attends to what the cause attended
      to. A lead makes the positive lags higher than the negative ones. A series that only lingers
      does so in the fall alone.
    data_tests:
      - unique: {arguments: {column_name: "(is_comparison, cause, effect, lag_hours)"}}
    columns:
      - {name: cause, data_type: varchar, description: "The series that may lead, such as `consumer_demand`."}
      - {name: effect, data_type: varchar, description: "The series that may follow, such as `core_supply`."}
      - {name: hypothesis, data_type: varchar, description: "`H1`, `H2`, a name in `hypotheses`, or null."}
      - name: is_comparison
        data_type: boolean
        description: >
          Whether the pair is one of `rpt_group_leads`, and not of `rpt_hypotheses`.
      - name: lag_hours
        data_type: double
        description: >
          The middle of the lag: how long after the cause's post the effect's comes. Negative for
          before.
      - {name: lag_hours_from, data_type: double, description: Where the lag starts.}
      - {name: lag_hours_to, data_type: double, description: Where it ends.}
      - name: estimate
        data_type: double
        description: >
          How much more the effect posts on the cause's story at this lag than its hours and its
          overall interest in the story would give: 1.5 is 150% more. Without stories, on the topic.
          Null where the series are never this far apart.
      - {name: ci_low, data_type: double, description: The low end of its interval.}
      - {name: ci_high, data_type: double, description: The high end of its interval.}
      - name: rise_estimate
        data_type: double
        description: >
          The same, for pairs whose later post comes while the story rises.
      - {name: rise_ci_low, data_type: double, description: The low end of its interval.}
      - {name: rise_ci_high, data_type: double, description: The high end of its interval.}
      - name: fall_estimate
        data_type: double
        description: >
          The same, for pairs whose later post comes while the story falls.
      - {name: fall_ci_low, data_type: double, description: The low end of its interval.}
      - {name: fall_ci_high, data_type: double, description: The high end of its interval.}
