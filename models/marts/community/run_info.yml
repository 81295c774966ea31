models:
  - name: run_info
    description: >
      One row. What was built, from what and how. The columns on topics and buckets are null without
      the `market` analysis.
    columns:
      - {name: is_demo, data_type: boolean, description: True when the community is the simulated demo.}
      - {name: input, data_type: varchar, description: The input.}
      - {name: analyses, data_type: varchar, description: "The analyses that ran, with commas between them."}
      - {name: posts, data_type: bigint, description: Rows in fct_posts.}
      - {name: members, data_type: bigint, description: Rows in dim_users.}
      - {name: core_size, data_type: bigint, description: How many members the core has.}
      - {name: roles, data_type: varchar, description: The setting `roles`.}
      - {name: demand_kinds, data_type: varchar, description: "What counted as demand, such as `replies, quotes`."}
      - {name: retweets_are_supply, data_type: boolean, description: The setting `retweets_are_supply`.}
      - {name: compare_by, data_type: varchar, description: The setting `compare_by`.}
      - {name: encoder, data_type: varchar, description: The encoder that was used.}
      - {name: encoder_revision, data_type: varchar, description: The revision of its weights.}
      - name: encoder_note
        data_type: varchar
        description: "Why that encoder, where the build chose another than the usual one."
      - {name: precision, data_type: varchar, description: The precision that it ran in.}
      - name: texts_embedded
        data_type: bigint
        description: How many texts this build embedded. The rest came from the cache.
      - {name: clustering, data_type: varchar, description: The clustering.}
      - {name: topics, data_type: bigint, description: How many topics it made.}
      - {name: bucket, data_type: varchar, description: "The bucket's width, such as `6h`."}
      - {name: bucket_seconds, data_type: bigint, description: The same in seconds.}
      - {name: lags, data_type: integer, description: How many buckets the textbook test looks back.}
      - {name: reach_hours, data_type: double, description: The longest window of the test of a lead.}
      - {name: started_at, data_type: timestamp, description: "The first post of the span, in UTC."}
      - {name: ended_at, data_type: timestamp, description: "The last post of the span, in UTC."}
      - {name: seed, data_type: bigint, description: The setting `seed`.}
      - {name: timezone, data_type: varchar, description: The setting `timezone`.}
      - {name: settings, data_type: varchar, description: "Every setting, defaults included, as JSON."}
      - {name: input_checksums, data_type: varchar, description: "The checksum of each file read, as JSON."}
      - {name: version, data_type: varchar, description: The version of content_market.}
      - {name: versions, data_type: varchar, description: "The versions of Python and the main libraries, as JSON."}
      - {name: built_at, data_type: timestamp, description: "When it was built, in UTC."}
      - name: timings
        data_type: varchar
        description: "The seconds that each model took, as JSON. Null inside another dbt project."
