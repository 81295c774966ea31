models:
  - name: raw_files
    description: >-
      One row per input file or collection. A skipped one has a note that says why, and so
      has one whose reading should be checked.
