"""From pictures and letters to outlines, and from an outline to cells."""
