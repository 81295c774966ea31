name: content_market
version: "0.1.0"
require-dbt-version: ">=1.11.0"
profile: content_market

model-paths: [models]
macro-paths: [macros]
seed-paths: [seeds]
test-paths: [tests]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false
  fail_fast: true

on-run-end:
  - "{{ content_market.publish(results) }}"

# Inside another project we keep to a schema of our own, so that no table of the host is replaced.
# `analyses` decides which folders are built. The demo, which has no `input`, builds them all.
models:
  content_market:
    +materialized: table
    +schema: &schema "{{ (none if target.profile_name == 'content_market' else 'content_market') | as_native }}"
    intermediate:
      market: &market
        +enabled: "{{ ('market' in var('analyses', 'market') | string) | as_bool }}"
      events: &events
        +enabled: "{{ ('events' in var('analyses', 'events') | string) | as_bool }}"
      themes: &themes
        +enabled: >-
          {{ ('themes' in var('analyses', 'themes'
          if target.profile_name == 'content_market' and not var.has_var('input') else '') | string) | as_bool }}
      troll_style: &troll_style
        +enabled: >-
          {{ ('troll_style' in var('analyses', 'troll_style'
          if target.profile_name == 'content_market' and not var.has_var('input') else '') | string) | as_bool }}
      authorship: &authorship
        +enabled: >-
          {{ ('authorship' in var('analyses', 'authorship'
          if target.profile_name == 'content_market' and not var.has_var('input') else '') | string) | as_bool }}
    marts:
      +contract: {enforced: true}
      market: *market
      events: *events
      themes: *themes
      troll_style: *troll_style
      authorship: *authorship

seeds:
  content_market:
    <<: *events
    +schema: *schema

# A check of the input finds the offending rows, each with its `problem` in words. dbt would only
# count them, so the first is raised. Nothing that depends on the checked model is then built.
data_tests:
  content_market:
    input:
      +fail_calc: "if(count(*) > 0, error(min(problem)), 0)"

exposures:
  content_market:
    marts:
      market: *market
      events: *events
      themes: *themes
      troll_style: *troll_style
      authorship: *authorship

unit_tests:
  content_market:
    +enabled: "{{ (target.profile_name == 'content_market') | as_bool }}"
