"""Fails if an enforced or recorded clause has no test that names it.

A test names CSH-6 by `csh_6` in its name, or by "CSH-6" in one of its cases. The tests of the
clauses' wording do not count.
"""

import re
import subprocess
import sys

from floorman.rules.clauses import clauses
from floorman.rules.loading import preset

_CLAUSE = re.compile(r"(?<![a-z])([a-z]{3})[-_](\d+)(?!\d)", re.IGNORECASE)


def main() -> int:
    collect = [sys.executable, "-m", "pytest", "--collect-only", "-q", "--ignore=tests/rules"]
    listed = subprocess.run(collect, capture_output=True, text=True, check=False)
    if listed.returncode:
        sys.exit(listed.stdout + listed.stderr)
    named = {f"{topic.upper()}-{number}" for topic, number in _CLAUSE.findall(listed.stdout)}
    due = [clause.id for clause in clauses(preset("standard")) if clause.how != "published"]
    if untested := [clause for clause in due if clause not in named]:
        sys.exit(f"No test names {', '.join(untested)}.")
    print(f"Each of {len(due)} enforced or recorded clauses has a test that names it.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
