models:
  - name: int_account_timing
    description: How early each account is on stories (`accounts`), and how well that repeats (`halves`).
