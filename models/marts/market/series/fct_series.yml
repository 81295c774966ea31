models:
  - name: fct_series
    description: >
      One row per series, topic and bucket of the span with any count: the series behind every
      verdict, of the roles, of `groups` and of `compare_by`. A test leaves out topic -1, the
      buckets that are not observed, and echoes.
    columns:
      - {name: series, data_type: varchar, description: "As in `cause` and `effect`, such as `leaders_supply`."}
      - {name: is_comparison, data_type: boolean, description: "True for a group of `compare_by`."}
      - name: topic_id
        data_type: integer
        description: The topic. -1 holds the posts with none.
        data_tests:
          - relationships: {arguments: {to: ref('dim_topics'), field: topic_id}}
      - {name: bucket_start, data_type: timestamp, description: "The first instant of the bucket, in UTC."}
      - {name: posts, data_type: bigint, description: The group's supply or demand.}
      - name: is_observed
        data_type: boolean
        description: False where the bucket is missing data; dim_buckets says why.
