"""Reading other people's maze files. Every format becomes a `Chart`. Only `detection` is free of numpy."""
