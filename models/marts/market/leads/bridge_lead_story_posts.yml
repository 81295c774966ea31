models:
  - name: bridge_lead_story_posts
    description: >
      One row per episode of `fct_lead_stories` and post: on each side, the one that weighs most and
      up to three more, from the first to the last within its reach.
    columns:
      - {name: cause, data_type: varchar, description: "The series that may lead."}
      - {name: effect, data_type: varchar, description: "The series that may follow."}
      - {name: is_comparison, data_type: boolean, description: "Whether the pair is one of `rpt_group_leads`."}
      - {name: is_for, data_type: boolean, description: Whether the cause is first in the episode.}
      - {name: rank, data_type: integer, description: The episode's rank among those for the lead or those against.}
      - {name: is_effect, data_type: boolean, description: Whether the post is the effect's.}
      - {name: post_id, data_type: varchar, description: The post in fct_posts.}
