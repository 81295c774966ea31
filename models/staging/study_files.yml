sources:
  - name: study_files
    description: >
      The researcher's own files, each named by the setting of the same name. Their formats vary, so
      Python reads them: the model that does calls `dbt.source`, and gets only the setting's name.
    config:
      meta:
        external_location: "(select '{name}' as setting)"
    tables:
      - name: input
        description: The posts, in any format that is recognised, or a MongoDB database.
      - name: users
        description: The members and their attributes.
      - name: follows
        description: Who follows whom.
      - name: topic_edits
        description: New names for topics, and topics to merge.
      - name: event_clusters
        description: Clusters of posts that another program found.
      - name: event_judgements
        description: Posts that were judged to belong to known events.
      - name: watchlists
        description: The incidents and places to watch for.
      - name: troll_labels
        description: Texts that are labelled as by trolls or not.
      - name: troll_texts
        description: Further texts to score.
      - name: unattributed
        description: Texts whose authors are sought.
      - name: authorship_corpus
        description: Texts whose authors are known.
