"""Reading other people's maze files. Every format becomes a `Chart`. Only `sniffing` is free of numpy."""
