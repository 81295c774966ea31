models:
  - name: int_leads
    description: >
      The tests of every variant, in numbers and in parts. `pairs` is `int_lead_pairs`, and `topics` is
      `int_lead_topic_tests`. `controls`, `curves` and `episodes` have those of the main and the
      comparison variant.
