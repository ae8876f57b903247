"""Write the reference pages, and promise whatever has been added: python -m scripts.reference"""

import sys

from scripts.reference import PAGES, PROMISED, current_text, path_of, promised, surface
from scripts.reference.promises import broken

for page in PAGES:
    path_of(page).write_text(current_text(page), "utf-8")
today = surface()
if faults := broken(promised(), today):
    sys.exit("\n".join([f"{PROMISED.name} stays as it is, since this breaks a promise:", *faults]))
PROMISED.write_text("".join(f"{line}\n" for line in sorted(today)), "utf-8")
