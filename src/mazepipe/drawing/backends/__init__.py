"""A scene as SVG, pixels or PDF, and a square maze as text."""
