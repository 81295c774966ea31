models:
  - name: int_event_judgements
    description: One row per post of `event_judgements`, with its judged event. Empty without that file.
