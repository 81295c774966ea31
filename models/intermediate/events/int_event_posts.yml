models:
  - name: int_event_posts
    description: >
      One row per post in which events are sought, numbered by `position` in order of time, with the
      reason why it is `noise` and, for a retweet, the `origin` that it relays.
unit_tests:
  - name: noise_has_its_reason_and_a_retweet_is_no_copy
    model: int_event_posts
    given:
      - {input: ref('automated_apps'), rows: [{app: Feed Bot}]}
      - input: ref('int_event_texts')
        format: csv
        rows: |
          post_id,user_id,created_at,is_retweet,app,clean_text
          news,ada,2024-01-01 08:10:00,false,Web,Fire at the docks @ben
          retweet,ben,2024-01-01 08:20:00,true,Web,Fire at the docks @ben
          copy,ada,2024-01-01 08:30:00,false,Web,fire at the docks! @eva
          app,eva,2024-01-01 08:40:00,false,feed bot,Docks burn
          sign,eva,2024-01-01 08:50:00,false,Web,Leo: luck is near
          illness,eva,2024-01-01 08:55:00,false,Web,Cancer drug approved
          day1,zoe,2024-01-01 06:01:00,false,Web,Weather today: rain
          day2,zoe,2024-01-02 06:01:00,false,Web,Weather today: sun
          day3,zoe,2024-01-03 06:02:00,false,Web,Weather today: fog
          day4,zoe,2024-01-04 06:01:00,false,Web,Weather today: snow
    expect:
      rows:
        - {post_id: news, noise: null, is_relay: false}
        - {post_id: retweet, noise: null, is_relay: true}
        - {post_id: copy, noise: near_duplicate, is_relay: false}
        - {post_id: app, noise: automated_app, is_relay: false}
        - {post_id: sign, noise: scheduled, is_relay: false}
        - {post_id: illness, noise: null, is_relay: false}
        - {post_id: day1, noise: scheduled, is_relay: false}
        - {post_id: day2, noise: scheduled, is_relay: false}
        - {post_id: day3, noise: scheduled, is_relay: false}
        - {post_id: day4, noise: scheduled, is_relay: false}
