exposures:
  - name: authorship_in_report
    type: dashboard
    description: The report that every build publishes.
    owner: {name: content_market.report}
    depends_on:
      - ref('dim_unattributed')
      - ref('fct_authorship')
      - ref('fct_authorship_features')
      - ref('rpt_authorship_accuracy')
