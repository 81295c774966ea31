models:
  - name: bridge_user_groups
    description: One row per member and group of `groups` or `compare_by` that they are in.
    columns:
      - name: user_id
        data_type: varchar
        description: The member.
        data_tests:
          - relationships: {arguments: {to: ref('dim_users'), field: user_id}}
      - {name: user_group, data_type: varchar, description: The group's name.}
      - {name: is_comparison, data_type: boolean, description: "True for a group of `compare_by`."}
