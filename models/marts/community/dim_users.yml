models:
  - name: dim_users
    description: >
      One row per member. Every further column of the users file follows as an attribute. One that
      has a name of ours, such as `role`, gains the suffix `_input`.
    config: {contract: {enforced: false}}
    columns:
      - name: user_id
        data_type: varchar
        description: The member's id.
        data_tests:
          - unique
      - name: username
        data_type: varchar
        description: "From the users file, or else from their latest post that names one."
      - name: role
        data_type: varchar
        description: >
          `core`, then `periphery` under `roles: users`, or `producer` or `consumer` under `roles:
          activity`.
      - {name: is_core, data_type: boolean, description: Whether they are in the core.}
      - {name: is_producer, data_type: boolean, description: Whether they count as a producer.}
      - {name: is_consumer, data_type: boolean, description: Whether they count as a consumer.}
      - {name: core_rank, data_type: bigint, description: "Their place in the core, from 1. Null outside it."}
      - {name: retweeters, data_type: bigint, description: How many other members retweeted them.}
      - name: sustained_attention
        data_type: double
        description: >
          What ranks the core: the sum over their posts of the logarithm of 1 + the post's
          retweeters, each of whom has one vote to spread. The best post counts as the next best.
      - name: subcommunity
        data_type: varchar
        description: >
          `part 1`, `part 2` and so on, where the community is really several. Null otherwise, and
          for a member with no retweet of or by another. `compare_by` and `groups` take it.
      - {name: rank, data_type: double, description: The rank that the users file gave. Lower is better.}
