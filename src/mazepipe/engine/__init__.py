"""Running a config: mazes, batches, workers and files."""
