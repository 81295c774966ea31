exposures:
  - name: community_in_report
    type: dashboard
    description: The report that every build publishes.
    owner: {name: content_market.report}
    depends_on:
      - ref('dim_users')
      - ref('fct_posts')
      - ref('rpt_files')
      - ref('rpt_ingest')
      - ref('rpt_rejected_records')
      - ref('run_info')
  - name: community_in_shared_copy
    type: application
    description: The copy without posts or names that `content-market share` writes.
    owner: {name: content_market.share}
    depends_on:
      - ref('dim_users')
      - ref('fct_posts')
      - ref('run_info')
