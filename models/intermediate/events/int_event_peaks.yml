models:
  - name: int_event_peaks
    description: One row per event, with its number of posts and the time of its peak.
