"""How large and how deep input may be. Each limit is far above what real exports hold."""

# A page of 500 posts from Twitter's v2 API, the largest real record, has about 3 MB.
RECORD_BYTES = 32_000_000
# The deepest real record, a quote inside a retweet from Zeeschuimer, has about 20 levels.
NESTING_LEVELS = 500
CELL_CHARACTERS = 1_000_000
COLUMNS = 2_000
ROWS_ABOVE_HEADER = 30
ROWS_SEARCHED = 500  # For a header that is too far down, to say so.
WORKBOOK_BYTES = 1_000_000_000
WORKBOOK_CELLS = 20_000_000
# About 100,000 of rtweet's rows, which take a minute and some gigabytes to parse.
RDS_BYTES = 200_000_000

# Input is read in pieces of this size, so memory does not grow with the file.
BATCH_BYTES = 20_000_000
BATCHES_AT_ONCE = 3
BATCH_ROWS = 50_000
BATCH_CELLS = 500_000

# What `inspect` reads, in all.
GLANCE_BYTES = 8_000_000
GLANCE_SOURCES = 40
