models:
  - name: int_subcommunities
    description: One row per member who is in a part of a community that is really several.
