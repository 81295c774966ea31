models:
  - name: int_busiest_members
    description: One row per named group of a hypothesis and each of its three busiest members, whom checks leave out.
