models:
  - name: int_member_attributes
    description: One row per member, with their role and every column of the users file.
