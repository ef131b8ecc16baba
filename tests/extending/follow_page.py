"""Does what a page of the docs says, in the current folder: `python follow_page.py PAGE.md`.

A Python or YAML block begins with a comment that names its file. The shell blocks run in order, in one shell.
"""

import re
import subprocess
import sys
from pathlib import Path


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def script_of(page):
    script = ["set -e"]
    for language, text in blocks(page):
        if language == "sh":
            script.append(text)
        elif language != "text":
            name = re.match(r"# (\S+)\n", text)
            assert name, f"{page}: this example names no file, so it would never run:\n{text}"
            script.append(f"cat > {name[1]} <<'END_OF_FILE'\n{text}END_OF_FILE")
    return "\n".join(script)


def follow(page, **options):
    return subprocess.run(["bash", "-c", script_of(page)], stdin=subprocess.DEVNULL, **options)


if __name__ == "__main__":
    sys.exit(follow(Path(sys.argv[1])).returncode)
