models:
  - name: int_clean_texts
    description: One row per post whose words are used, with entities decoded and links and the retweet prefix gone.

unit_tests:
  - name: cleaning_keeps_the_words_and_nothing_else
    model: int_clean_texts
    given:
      - {input: ref('settings'), rows: [{encoder: auto}]}
      - {input: ref('int_html_entities'), rows: [{name: eacute, code_point: 233}]}
      - {input: ref('int_users'), rows: []}
      - input: ref('int_linked_posts')
        rows: [{origin_post_id: a}, {origin_post_id: b}, {origin_post_id: c}, {origin_post_id: d}]
      - input: ref('stg_posts')
        rows:
          - {post_id: a, text: "RT @u: Q&amp;A at the caf&eacute; https://t.co/x  today"}
          - {post_id: b, text: "&#65;&#x42; &unknown; &#55296; R&D"}
          - {post_id: c, text: "@u 🎉 100 http://example.com"}
          - {post_id: d, text: "RT @u The sta…", retweet_id: z, parent_text: The start and the end}
    expect:
      rows:
        - {post_id: a, clean_text: Q&A at the café today}
        - {post_id: b, clean_text: "AB &unknown; &#55296; R&D"}
        - {post_id: c, clean_text: null}
        - {post_id: d, clean_text: The start and the end}
