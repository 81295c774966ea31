models:
  - name: fct_outside_series
    description: >
      One row per outside series that `hypotheses` or `controls` uses, topic and step, as the tests
      read it. A gap has no row.
    columns:
      - {name: series, data_type: varchar, description: "Its name, in lower case, as in `cause` and `effect`."}
      - name: topic_id
        data_type: integer
        description: The topic. Null in a series for all topics.
        data_tests:
          - relationships: {arguments: {to: ref('dim_topics'), field: topic_id}}
      - {name: local_start, data_type: timestamp, description: "The step's first instant, on the clock of `timezone`."}
      - {name: step_seconds, data_type: bigint, description: The length of a step.}
      - {name: value, data_type: double, description: "The value, or the hour's mean where the file's steps are finer."}
