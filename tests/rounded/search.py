"""Write tests/data/near-ties-found.tsv, by running the searches beside this file: `ninja near-ties`."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

from utils.runtimes import BUILD
from utils.suite.tables import FOUND_TIES

SEARCHES = {"atan2pi": "angles", "atan2": "angles", "pow": "powers", "pown": "powers", "rootn": "powers"}
HEAD = """\
# Pairs of floats whose exact result is next to a tie, with the nearest result by MPFR and log2 of the relative
# distance. Written by `ninja near-ties`.
function\tinput\tresult\tdistance
"""


def search(name):
    program = BUILD / f"tests/search-{SEARCHES[name]}"
    return subprocess.run([program, name], stdout=subprocess.PIPE, text=True, check=True)


if __name__ == "__main__":
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        FOUND_TIES.write_text(HEAD + "".join(done.stdout for done in pool.map(search, SEARCHES)))
