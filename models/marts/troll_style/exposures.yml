exposures:
  - name: troll_style_in_report
    type: dashboard
    description: The report that every build publishes.
    owner: {name: content_market.report}
    depends_on:
      - ref('fct_troll_accounts')
      - ref('fct_troll_posts')
      - ref('rpt_troll_accuracy')
      - ref('rpt_troll_days')
      - ref('rpt_troll_phrases')
      - ref('rpt_troll_topics')
