import sys

from syclit.cli import main

sys.exit(main())
