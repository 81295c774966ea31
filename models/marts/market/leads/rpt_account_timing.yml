models:
  - name: rpt_account_timing
    description: >
      One row: how well members' earliness on half of the stories predicts that on the other half,
      as the mean of five random halvings.
    columns:
      - name: accounts
        data_type: bigint
        description: The members with 40 posts in each half, of at most 2,000 drawn at random. 0 if under ten.
      - {name: correlation, data_type: double, description: "Pearson's r between their two scores, before shrinking."}
      - name: plain_correlation
        data_type: double
        description: The same for a post's plain rank in its story, which hours and volume also shape.
