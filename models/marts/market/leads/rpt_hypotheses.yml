models:
  - name: rpt_hypotheses
    description: >
      One row per ordered pair of the groups' series, with the verdict over all topics, in numbers
      and in words. Start here.
    data_tests:
      - unique: {arguments: {column_name: "(cause, effect)"}}
    columns:
      - {name: cause, data_type: varchar, description: "The series that may lead, such as `consumer_demand`."}
      - {name: effect, data_type: varchar, description: "The series that may follow, such as `core_supply`."}
      - {name: hypothesis, data_type: varchar, description: "`H1`, `H2`, a name in `hypotheses`, or null."}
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
      - name: q_value
        data_type: double
        description: "Benjamini-Hochberg, over the rows of this mart. Use it for pairs that you did not predict."
      - {name: mean_score, data_type: double, description: The mean of 1 - p over the tested topics.}
      - {name: mean_score_by_chance, data_type: double, description: The same in random splits of the accounts.}
      - name: norm_score
        data_type: double
        description: "The p-norm of those scores (setting `norm`), scaled to lie in 0 to 1."
      - {name: norm_score_by_chance, data_type: double, description: The same in random splits of the accounts.}
      - name: smallest_lead
        data_type: double
        description: >
          The answers for each post of the cause that the test would find 80% of the time: 0.04 is 4
          for each 100. Null if no number would be found.
      - name: claim
        data_type: varchar
        description: "What is tested, in words, such as \"Consumer demand leads core supply\"."
      - {name: answer, data_type: varchar, description: "The verdict in words, with the topics that show the lead."}
      - name: effect_in_words
        data_type: varchar
        description: >
          The estimate and its interval in plain units. Null unless the verdict is `supported`.
      - name: leading_topics
        data_type: varchar
        description: >
          The labels of the significant topics or, for a supported verdict without any, of the
          nearest. Else null.
      - name: caveat
        data_type: varchar
        description: "What the verdict does not show, or what the test could not have seen."
      - name: robustness
        data_type: varchar
        description: >
          Which checks in `rpt_robustness` change the verdict, in words. Null but for hypotheses, and
          when nothing could be tested.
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
      - name: is_own_hypothesis
        data_type: boolean
        description: "Whether the setting `hypotheses` states it. Such rows are corrected among themselves."
      - {name: controls, data_type: varchar, description: The outside series that the test held constant. Null for none.}
