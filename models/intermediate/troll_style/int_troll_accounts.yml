models:
  - name: int_troll_accounts
    description: One row per account that wrote a post, with whether its writing is flagged.

unit_tests:
  - name: a_flag_needs_twenty_posts_and_a_clear_score
    model: int_troll_accounts
    given:
      - input: ref('int_troll_evidence')
        rows:
          - {user_id: twenty, posts: 20, texts: 20, score: 0.9, mean_square: 0.81}
          - {user_id: nineteen, posts: 19, texts: 19, score: 1.0, mean_square: 1.0}
          - {user_id: repeater, posts: 90, texts: 1, score: 1.0, mean_square: 1.0}
          - {user_id: uneven, posts: 20, texts: 20, score: 0.9, mean_square: 0.9}
          - {user_id: plain, posts: 50, texts: 50, score: 0.1, mean_square: 0.01}
    # The texts amount to four accounts, so the threshold is 0.5 + 3 / 10. The lower end for
    # `uneven` is 0.9 - 1.645 * sqrt(0.09 / 19) = 0.787.
    expect:
      rows:
        - {user_id: twenty, status: flagged, is_flagged: true}
        - {user_id: nineteen, status: too_few_posts, is_flagged: false}
        - {user_id: repeater, status: too_few_posts, is_flagged: false}
        - {user_id: uneven, status: not_flagged, is_flagged: false}
        - {user_id: plain, status: not_flagged, is_flagged: false}
