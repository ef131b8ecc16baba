from mazepipe import Passages, Rng, TracedGenerator


class Room(TracedGenerator):
    """One open room with no inner walls, for test suites."""

    name = "room"
    perfect = False

    def carve_into(self, passages: Passages, rng: Rng) -> None:
        passages.carver.open_all()
