models:
  - name: int_members
    description: One row per member, with their role and their rank as a candidate for the core.

unit_tests:
  - name: the_core_has_the_most_sustained_attention_and_never_one_whom_nobody_retweets
    model: int_members
    given:
      - {input: ref('settings'), rows: [{core: "[]", core_size: 3, roles: activity}]}
      - input: ref('int_member_activity')
        rows:
          - {user_id: b, sustained_attention: 0, retweeters: 90, written: 1, retweets: 0}
          - {user_id: a, sustained_attention: 1.4, retweeters: 2, written: 1, retweets: 0}
          - {user_id: c, retweeters: 0, written: 9, retweets: 1}
          - {user_id: d, retweeters: 0, written: 1, retweets: 9}
    expect:
      rows:
        - {user_id: a, core_rank: 1, role: core}
        - {user_id: b, core_rank: 2, role: core}
        - {user_id: c, core_rank: null, role: producer}
        - {user_id: d, core_rank: null, role: consumer}
