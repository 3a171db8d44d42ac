"""`python -m chesslangc`."""

import sys

from chesslangc.cli import main

if __name__ == "__main__":
    sys.exit(main())
