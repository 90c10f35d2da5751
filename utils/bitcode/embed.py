"""Write a file's bytes as the items of a C array. Usage: embed INPUT OUTPUT"""

import sys
from pathlib import Path

if __name__ == "__main__":
    Path(sys.argv[2]).write_text("".join(f"{byte},\n" for byte in Path(sys.argv[1]).read_bytes()))
