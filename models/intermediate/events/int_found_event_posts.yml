models:
  - name: int_found_event_posts
    description: >
      One row per event and post, with the post's `position` among those in which events are sought.
