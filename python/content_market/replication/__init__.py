"""What the tests of a build read and found: kept, packed for a journal, and run again."""
