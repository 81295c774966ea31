models:
  - name: fct_granger
    description: >
      One row per ordered pair of the groups' series and topic: is the cause first on the topic and
      its stories?
    data_tests:
      - unique: {arguments: {column_name: "(cause, effect, topic_id)"}}
    columns:
      - {name: cause, data_type: varchar, description: "The series that may lead, such as `consumer_demand`."}
      - {name: effect, data_type: varchar, description: "The series that may follow, such as `core_supply`."}
      - name: topic_id
        data_type: integer
        description: The topic. Never -1.
        data_tests:
          - relationships: {arguments: {to: ref('dim_topics'), field: topic_id}}
      - name: status
        data_type: varchar
        description: >
          `tested`, or why not: `too_short` (the span), `empty`, or `too_sparse` (under 10 posts in
          a series), or `not_in_series` (an outside series of the test lacks the topic).
      - {name: lags, data_type: integer, description: "How many buckets the textbook test looks back."}
      - name: estimate
        data_type: double
        description: >
          How much more the effect posts on a story or topic just after the cause than just before
          it: 0.12 is 12%. Null, like all results, when nothing could be tested.
      - name: ci_low
        data_type: double
        description: >
          The low end of the estimate's two-sided interval (95% by default), which pays for the
          choice of window.
      - {name: ci_high, data_type: double, description: The high end of that interval.}
      - name: p_value
        data_type: double
        description: >
          One-sided, for the cause being first, also once a later daily routine of the effect is
          taken out.
      - name: q_value
        data_type: double
        description: "Benjamini-Hochberg, over all tested rows of this mart: every pair in every topic."
      - name: textbook_p_value
        data_type: double
        description: >
          The plain Granger F-test on the counts in `fct_group_series`, for comparison only: it
          fires on shared rhythm and news. Also null where it has no solution.
