models:
  - name: int_echo_delays
    description: One row per retweet of a member whose parent is an earlier post of the span, with the time between them.
