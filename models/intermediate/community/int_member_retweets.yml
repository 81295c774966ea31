models:
  - name: int_member_retweets
    description: One row per post by a member that is demand for another member's post.
