models:
  - name: int_text_topics
    description: One row per text, with its found topic, and its topic in each refit of the robustness checks.
