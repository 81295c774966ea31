models:
  - name: rpt_coverage
    description: >
      One row per day on which the community was being collected, or any member posted.
      rpt_account_coverage shows the same by account.
    columns:
      - {name: local_day, data_type: date, description: "The day, in the study's `timezone`."}
      - {name: posts, data_type: bigint, description: Members' posts of every kind.}
      - {name: core_posts, data_type: bigint, description: Those by the core.}
      - {name: accounts, data_type: bigint, description: Members who posted.}
      - {name: core_accounts, data_type: bigint, description: Core members who posted.}
      - name: core_coverage
        data_type: double
        description: "The share of the core, weighted by conversations, whose timelines reach this day. Null on stray days."
      - {name: periphery_coverage, data_type: double, description: The same for everyone else.}
      - {name: outage_hours, data_type: bigint, description: Hours in which the collection seems to have been out.}
      - {name: is_in_span, data_type: boolean, description: Whether the tests cover the day.}
