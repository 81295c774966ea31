models:
  - name: fct_lead_stories
    description: >
      One row per tested pair and episode that weighs most for its lead (up to 10) or against it (up
      to 5), with a post from each side. They are the extremes, which chance has too: they show what
      a lead is made of, and do not prove one.
    data_tests:
      - unique: {arguments: {column_name: "(is_comparison, cause, effect, is_for, rank)"}}
    columns:
      - {name: cause, data_type: varchar, description: "The series that may lead, such as `consumer_demand`."}
      - {name: effect, data_type: varchar, description: "The series that may follow, such as `core_supply`."}
      - {name: hypothesis, data_type: varchar, description: "`H1`, `H2`, a name in `hypotheses`, or null."}
      - name: is_comparison
        data_type: boolean
        description: >
          Whether the pair is one of `rpt_group_leads`, and not of `rpt_hypotheses`.
      - {name: is_for, data_type: boolean, description: Whether the cause is first in the episode.}
      - name: rank
        data_type: integer
        description: >
          From 1, by weight, among those for the lead or those against.
      - name: story_id
        data_type: integer
        description: >
          The story. Null in a build with none, where an episode is a few days of a topic.
      - {name: topic_id, data_type: integer, description: Its topic.}
      - {name: label, data_type: varchar, description: "The story's label, or else the topic's."}
      - name: weight
        data_type: double
        description: >
          The episode's surplus of pairs with the cause first, as a share of all the pair's pairs of
          posts.
      - {name: cause_posts, data_type: bigint, description: The cause's posts in the episode.}
      - {name: effect_posts, data_type: bigint, description: The effect's posts in it.}
      - {name: delay_hours, data_type: double, description: From the cause's post that is shown to the effect's.}
      - {name: cause_post_id, data_type: varchar, description: The cause's post that weighs most.}
      - {name: cause_user_id, data_type: varchar, description: Who posted it.}
      - {name: cause_at, data_type: timestamp, description: "When, in UTC."}
      - {name: cause_text, data_type: varchar, description: Its text.}
      - {name: effect_post_id, data_type: varchar, description: The effect's post that weighs most.}
      - {name: effect_user_id, data_type: varchar, description: Who posted it.}
      - {name: effect_at, data_type: timestamp, description: "When, in UTC."}
      - {name: effect_text, data_type: varchar, description: Its text.}
