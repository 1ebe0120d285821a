"""tally.py REPORT STATUS: prints the passed, failed and skipped tests of a JUnit or result file.

STATUS is the exit status of the command that wrote the file. A command that failed or ran no test
counts as a failure, whatever its file says.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

# A known failure has not passed, and does not fail the run.
OUTCOMES = {"pass": "passed", "xpass": "passed", "skip": "skipped", "xfail": "skipped"}
OUTCOMES |= {"inapplicable": "left out"}


def junit_outcome(case: ElementTree.Element) -> str:
    tags = {child.tag for child in case}
    return "failed" if tags & {"failure", "error"} else "skipped" if "skipped" in tags else "passed"


def main(report: Path, status: int) -> None:
    counts: Counter[str] = Counter()
    if report.exists() and report.suffix == ".xml":
        counts.update(map(junit_outcome, ElementTree.parse(report).iter("testcase")))
    elif report.exists():
        results = json.loads(report.read_bytes())["results"]
        counts.update(OUTCOMES.get(result["status"], "failed") for result in results)
    if status or not counts:
        counts["failed"] = max(counts["failed"], 1)
    print(counts["passed"], counts["failed"], counts["skipped"])


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
