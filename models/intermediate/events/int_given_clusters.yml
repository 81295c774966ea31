models:
  - name: int_given_clusters
    description: One row per line of `event_clusters`. Empty without that file.
