"""The wraparound cover: its measures, its design, and its files."""
