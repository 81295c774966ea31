exposures:
  - name: market_in_report
    type: dashboard
    description: The report that every build publishes.
    owner: {name: content_market.report}
    depends_on:
      - ref('bridge_lead_story_posts')
      - ref('bridge_user_groups')
      - ref('dim_buckets')
      - ref('dim_stories')
      - ref('dim_topics')
      - ref('fct_account_leads')
      - ref('fct_account_timing')
      - ref('fct_content_map')
      - ref('fct_demand_supply')
      - ref('fct_granger')
      - ref('fct_group_granger')
      - ref('fct_group_series')
      - ref('fct_lead_curves')
      - ref('fct_lead_stories')
      - ref('rpt_account_timing')
      - ref('rpt_controls')
      - ref('rpt_core_periphery')
      - ref('rpt_coverage')
      - ref('rpt_group_leads')
      - ref('rpt_hypotheses')
      - ref('rpt_pass_through')
      - ref('rpt_robustness')
      - ref('rpt_subcommunities')
      - ref('rpt_topic_examples')
      - ref('rpt_unmet_demand')
  - name: market_in_shared_copy
    type: application
    description: The copy without posts or names that `content-market share` writes.
    owner: {name: content_market.share}
    depends_on:
      - ref('bridge_user_groups')
      - ref('dim_topics')
      - ref('fct_demand_supply')
      - ref('fct_granger')
      - ref('fct_group_granger')
      - ref('fct_lead_curves')
      - ref('rpt_controls')
      - ref('rpt_group_leads')
      - ref('rpt_hypotheses')
      - ref('rpt_robustness')
      - ref('rpt_unmet_demand')
