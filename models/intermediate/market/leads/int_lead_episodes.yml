models:
  - name: int_lead_episodes
    description: One row per published pair and episode, with its posts by their positions.
