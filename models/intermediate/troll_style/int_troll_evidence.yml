models:
  - name: int_troll_evidence
    description: One row per account that wrote a post, with the scores of its distinct texts summed up.

unit_tests:
  - name: a_text_posted_again_is_no_new_evidence
    model: int_troll_evidence
    given:
      - input: ref('int_troll_posts')
        format: sql
        rows: from (values ('a', 1, 1.0), ('b', 1, 1.0), ('c', 2, 0.5), ('d', null, null)) as scores (post_id, key, score)
      - input: ref('int_posts')
        rows:
          - {post_id: a, user_id: ada}
          - {post_id: b, user_id: ada}
          - {post_id: c, user_id: ada}
          - {post_id: d, user_id: ada}
    expect:
      rows:
        - {user_id: ada, posts: 4, texts: 2, score: 0.75, mean_square: 0.625}
