models:
  - name: rpt_subcommunities
    description: >
      One row per part of a community that is really several, by who retweets whom. Empty where it
      is one.
    columns:
      - {name: subcommunity, data_type: varchar, description: "As in `dim_users`. `part 1` is the largest."}
      - {name: members, data_type: bigint, description: Its members.}
      - {name: core_members, data_type: bigint, description: Those of them in the core.}
      - {name: retweets, data_type: bigint, description: Their retweets of members.}
      - {name: inside_share, data_type: double, description: The share of those that stay inside the part.}
      - {name: best_known, data_type: varchar, description: Its three members with the most sustained attention.}
