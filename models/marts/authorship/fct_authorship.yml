models:
  - name: fct_authorship
    description: >
      One row per unattributed line and guess: the five known authors whom it writes most like. An
      empty line has no rows.
    data_tests:
      - unique: {arguments: {column_name: "(line, rank)"}}
    columns:
      - name: line
        data_type: bigint
        description: "The line's number, from 1."
        data_tests:
          - relationships: {arguments: {to: ref('dim_unattributed'), field: line}}
      - {name: rank, data_type: integer, description: "The guess's place, from 1."}
      - name: user_id
        data_type: varchar
        description: "An account of the community, or an author as `authorship_corpus` names them."
      - name: probability
        data_type: double
        description: The chance that they wrote the line. All known authors and `unknown_probability` add up to 1.
      - name: unknown_probability
        data_type: double
        description: The chance that the line is by none of the known authors.
      - {name: pseudonym, data_type: varchar, description: What the report calls this author.}
