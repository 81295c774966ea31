models:
  - name: rpt_controls
    description: >
      One row per tested pair and control: what the test finds in the pair's own posts once they are
      given a known truth.
    data_tests:
      - unique: {arguments: {column_name: "(is_comparison, cause, effect, control)"}}
    columns:
      - {name: cause, data_type: varchar, description: "The series that may lead, such as `consumer_demand`."}
      - {name: effect, data_type: varchar, description: "The series that may follow, such as `core_supply`."}
      - {name: hypothesis, data_type: varchar, description: "`H1`, `H2`, a name in `hypotheses`, or null."}
      - name: is_comparison
        data_type: boolean
        description: >
          Whether the pair is one of `rpt_group_leads`, and not of `rpt_hypotheses`.
      - name: control
        data_type: varchar
        description: >
          `random_splits` (the accounts are dealt at random, so no lead should be found),
          `moved_posts` (the effect is made late) or `planted_answers` (the effect answers some of
          the cause's posts).
      - {name: runs, data_type: integer, description: How often the control was run.}
      - {name: found, data_type: integer, description: The runs in which the test found a lead.}
      - name: is_passed
        data_type: boolean
        description: >
          Splits pass when they fire no more often than chance allows, moved posts when they are
          found, and answers when `lead_of_interest` would be. Null with no run of the splits.
      - name: answers_per_post
        data_type: double
        description: >
          For planted answers, `smallest_lead`: the size at which they were run.
      - name: delay_hours
        data_type: double
        description: >
          How far the posts were moved, or the mean delay of the slower half of the answers.
      - name: topic_rate
        data_type: double
        description: >
          For random splits, the share of topics whose `p_value` is below `significance`.
      - {name: textbook_topic_rate, data_type: double, description: "The same for `textbook_p_value`."}
