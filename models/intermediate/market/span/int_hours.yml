models:
  - name: int_hours
    description: One row per local hour of the span, with the conversations to expect and whether collection was out.
