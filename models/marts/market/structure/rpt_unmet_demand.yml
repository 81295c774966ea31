models:
  - name: rpt_unmet_demand
    description: >
      One row per topic that members supplied or demanded, over the whole study.
    columns:
      - name: topic_id
        data_type: integer
        description: The topic; never -1.
        data_tests:
          - relationships: {arguments: {to: ref('dim_topics'), field: topic_id}}
      - {name: supply, data_type: bigint, description: Members' supply.}
      - {name: demand, data_type: bigint, description: Members' demand.}
      - name: supply_share
        data_type: double
        description: The topic's share of the supply on all topics. Null when there is none.
      - name: demand_share
        data_type: double
        description: The topic's share of the demand on all topics. Null when there is none.
      - name: unmet_share
        data_type: double
        description: "`broad_demand_share` less `supply_share`. Above zero, demand is unmet."
      - name: ci_low
        data_type: double
        description: >
          `unmet_share` less two standard errors. The error is the larger of that with posts as the
          observations and, from 14 days on, that with days.
      - {name: ci_high, data_type: double, description: "`unmet_share` plus two standard errors."}
      - name: broad_demand_share
        data_type: double
        description: "`demand_share` when no post counts for more than its topic's fifth most demanded."
      - {name: demanded_posts, data_type: bigint, description: The posts that drew any of its demand.}
      - name: effective_posts
        data_type: double
        description: How many equally demanded posts would be as concentrated. Null with no demand.
      - {name: top_two_share, data_type: double, description: The share of its demand that two posts drew.}
