exposures:
  - name: themes_in_report
    type: dashboard
    description: The report that every build publishes.
    owner: {name: content_market.report}
    depends_on:
      - ref('dim_themes')
      - ref('fct_theme_effects')
      - ref('fct_theme_examples')
      - ref('fct_theme_profiles')
      - ref('fct_theme_wording')
      - ref('rpt_theme_notes')
      - ref('rpt_theme_sizes')
