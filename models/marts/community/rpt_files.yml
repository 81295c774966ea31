models:
  - name: rpt_files
    description: >
      One row per file or collection found in the input, and kind of content read from it.
    columns:
      - {name: source, data_type: varchar, description: "The file, relative to the input, or the collection."}
      - {name: content, data_type: varchar, description: "`posts`, `users`, `follows`, or `skipped`."}
      - {name: format, data_type: varchar, description: The format that it was read as.}
      - {name: bytes, data_type: bigint, description: Its size.}
      - {name: checksum, data_type: varchar, description: A checksum of its bytes.}
      - {name: note, data_type: varchar, description: "Why it was skipped, or what to check in how it was read."}
