models:
  - name: rpt_robustness
    description: >
      One row per hypothesis and way of counting: the main one, and each robustness
      check.
    data_tests:
      - unique: {arguments: {column_name: "(hypothesis, variant)"}}
    columns:
      - {name: hypothesis, data_type: varchar, description: "`H1`, `H2`, or a name in `hypotheses`."}
      - name: variant
        data_type: varchar
        description: "The check's key, such as `core_size_3`. `main` for the study as it was set."
      - name: check_name
        data_type: varchar
        description: >
          The kind of check, such as `half_lags`, `core_size`, `leave_out` or `retweets_are_supply`.
      - {name: description, data_type: varchar, description: "What the check changes, in words."}
      - name: user_id
        data_type: varchar
        description: "The core account that is left out, else null."
        data_tests:
          - relationships: {arguments: {to: ref('dim_users'), field: user_id}}
      - {name: bucket_seconds, data_type: bigint, description: The width of a bucket.}
      - {name: lags, data_type: integer, description: "The test's reach, in buckets."}
      - name: changes_verdict
        data_type: boolean
        description: >
          Whether only one of this verdict and the main one is `supported`. Null when the check
          leaves the test's input as it was, or leaves too little to test.
      - {name: cause, data_type: varchar, description: "The series that may lead, such as `consumer_demand`."}
      - {name: effect, data_type: varchar, description: "The series that may follow, such as `core_supply`."}
      - name: verdict
        data_type: varchar
        description: >
          `supported` when `p_value` is below `significance`. Otherwise `not_supported` if the test
          found both the moved posts and planted answers of the size `lead_of_interest` and no
          topic shows the lead, else `too_little_data`.
      - name: topics_tested
        data_type: integer
        description: >
          Topics with at least 10 posts in each series, which are also tested singly. Overlay topics
          are not counted.
      - name: topics_significant
        data_type: integer
        description: "Of those, the ones whose q-value is below `significance`."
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
      - name: smallest_lead
        data_type: double
        description: >
          The answers for each post of the cause that the test would find 80% of the time: 0.04 is 4
          for each 100. Null if no number would be found.
      - name: pattern
        data_type: varchar
        description: >
          `ahead` (the only one that is `supported`), `behind`, `together` (they rise and fall
          together, and neither is first), `routine` (one is earlier, but that may be only their
          daily routines) or `unclear`.
      - name: lead_hours
        data_type: double
        description: >
          The typical delay with which the effect follows; negative when the effect is first. For
          `routine`, the gap between the routines. Null for `together` and `unclear`.
      - {name: lead_hours_low, data_type: double, description: The low end of its interval.}
      - {name: lead_hours_high, data_type: double, description: The high end of its interval.}
      - name: window_hours
        data_type: double
        description: >
          How long before and after the cause `estimate` looks: a post's weight fades by e over this
          time.
      - {name: cause_posts, data_type: bigint, description: The posts of the cause that the test may use.}
      - {name: effect_posts, data_type: bigint, description: The posts of the effect that the test may use.}
