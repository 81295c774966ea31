models:
  - name: int_event_peaks
    description: One row per event, with its number of posts and the time of its peak.

unit_tests:
  - name: the_peak_is_the_middle_of_the_densest_posts
    model: int_event_peaks
    given:
      - input: ref('int_found_event_posts')
        format: csv
        rows: |
          event_id,created_at
          1,2024-01-01 08:00:00
          1,2024-01-01 09:00:00
          1,2024-01-01 12:00:00
          1,2024-01-01 12:01:00
          1,2024-01-01 12:02:00
          1,2024-01-01 12:03:00
          1,2024-01-01 12:04:00
          2,2024-01-02 10:00:00
    # A stretch holds at least five posts, where the event has as many.
    expect:
      rows:
        - {event_id: 1, posts: 7, peak_at: "2024-01-01 12:02:00"}
        - {event_id: 2, posts: 1, peak_at: "2024-01-02 10:00:00"}
