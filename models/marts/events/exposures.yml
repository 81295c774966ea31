exposures:
  - name: events_in_report
    type: dashboard
    description: The report that every build publishes.
    owner: {name: content_market.report}
    depends_on:
      - ref('fct_alerts')
      - ref('fct_event_posts')
      - ref('fct_events')
      - ref('rpt_event_noise')
      - ref('rpt_watchlist_suggestions')
  - name: events_in_shared_copy
    type: application
    description: The copy without posts or names that `content-market share` writes.
    owner: {name: content_market.share}
    depends_on:
      - ref('fct_alerts')
