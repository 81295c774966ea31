models:
  - name: fct_account_timing
    description: >
      One row per member: how early they are on stories, beyond what their hours, their kinds of
      post and their number of posts would give. `rpt_account_timing` says how far to trust it.
    columns:
      - name: user_id
        data_type: varchar
        description: The member.
        data_tests:
          - relationships: {arguments: {to: ref('dim_users'), field: user_id}}
      - {name: posts, data_type: bigint, description: "Their posts behind the score, or 0 where there is none."}
      - {name: stories, data_type: bigint, description: The stories that those posts are on.}
      - name: earliness
        data_type: double
        description: >
          0 is a usual member, and above it is early. Always first and always last are about 1.3 apart.
          It is shrunk towards 0 for few posts. Null if nobody else posted near them on a story.
      - {name: ci_low, data_type: double, description: "The lower end of its interval, at the level `significance`."}
      - {name: ci_high, data_type: double, description: The upper end.}
      - {name: rank, data_type: bigint, description: "1 is the earliest. Neighbours in rank rarely differ clearly."}
