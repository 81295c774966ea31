models:
  - name: int_linked_posts
    description: >
      One row per post, with its kind, its parent, the post whose words it has (`origin_post_id`),
      and any reason to leave it out of the study.

unit_tests:
  - name: a_parents_own_row_names_its_author_and_lends_its_words
    model: int_linked_posts
    given:
      - {input: ref('settings'), rows: [{languages: "[]"}]}
      - {input: ref('int_demand'), rows: [{kinds: "['retweet']"}]}
      - {input: ref('int_users'), rows: [{user_id: u}, {user_id: v}]}
      - {input: ref('int_named_parents'), rows: [{post_id: g, user_id: v}]}
      - input: ref('stg_posts')
        rows:
          - {post_id: a, user_id: u, kind: original}
          - {post_id: c, user_id: v, kind: retweet, retweet_id: a, retweet_user_id: v, quote_id: b}
          - {post_id: d, user_id: v, kind: quote, quote_user_id: w, reply_id: a}
          - {post_id: e, user_id: u, kind: retweet, retweet_id: c}
          - {post_id: f, user_id: u, kind: retweet, retweet_id: deleted}
          - {post_id: g, user_id: u, kind: reply, parent_username: Vee}
          - {post_id: h, user_id: u, kind: retweet, parent_username: Far}
    expect:
      rows:
        - {post_id: a, is_attention: false, parent_user_id: null, origin_post_id: a}
        - {post_id: c, is_attention: true, parent_user_id: u, origin_post_id: a}
        - {post_id: d, is_attention: false, parent_user_id: w, origin_post_id: d}
        - {post_id: e, is_attention: true, parent_user_id: v, origin_post_id: a}
        - {post_id: f, is_attention: true, parent_user_id: null, origin_post_id: f}
        - {post_id: g, is_attention: false, parent_user_id: v, origin_post_id: g}
        - {post_id: h, is_attention: true, parent_user_id: "@far", origin_post_id: h}
