models:
  - name: fct_troll_accounts
    description: >
      One row per account that wrote a post, member or not. A flag says that an account writes like
      the labelled trolls, and nothing about who runs it.
    columns:
      - name: user_id
        data_type: varchar
        description: The account.
        data_tests:
          - unique
      - {name: posts, data_type: bigint, description: "Its originals, quotes and replies."}
      - {name: texts, data_type: bigint, description: The distinct texts among them that were scored.}
      - {name: score, data_type: double, description: The mean score of those texts. Null if there are none.}
      - name: score_low
        data_type: double
        description: The lower end of a one-sided 95% interval for that mean. Null below two texts.
      - name: threshold
        data_type: double
        description: "What `score_low` must pass for a flag: just over 0.5, and more in a small community."
      - name: status
        data_type: varchar
        description: >
          `flagged`, `not_flagged`, `too_few_posts` (under 20 posts or 10 texts) or
          `too_few_accounts` (the community has too little writing to learn from).
      - {name: is_flagged, data_type: boolean, description: Whether the status is `flagged`.}
      - {name: pseudonym, data_type: varchar, description: What the report calls a flagged account. Else null.}
