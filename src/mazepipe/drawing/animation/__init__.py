"""The steps of an algorithm as the frames of an animation."""
