models:
  - name: int_theme_notes
    description: One row per note on the fit of the themes, in words.
