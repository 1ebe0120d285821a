import io
import json
import os
import re
import shutil
import subprocess
from contextlib import redirect_stdout
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from conftest import source
from hypothesis import given
from markdown_it import MarkdownIt
from result_samples import (
    HOSTILE_PIECES,
    QUICK,
    content,
    device,
    failure,
    hostile,
    hostile_content,
    main,
    result,
    saved,
)

KNOWN = {"failures": [failure("crash", "it died")], "expectation": {"reason": "r", "origin": "o"}}
MIXED = content(
    result("good", rule="depends_on"),
    result("known", "xfail", **KNOWN, calls="clFinish", rerun="syclit run a.c"),
    result("slow", "flaky", standing="quality"),
    result("unmet", "skip", reason="no SVM", rule="group_size_limit_enforced"),
    result("pool", subject="reference"),
    result("broken", "error", standing="quality"),
)


def report(folder, form, *runs):
    files = [saved(folder / f"run{index}.json", run) for index, run in enumerate(runs)]
    assert main("report", *files, f"--{form}", folder / f"out.{form}") == 0
    return (folder / f"out.{form}").read_text()


def page_data(html):
    return json.loads(re.search(r'type="application/json">([^<]*)</script>', html)[1])


def markdown_shape(text):
    """The elements that the text makes, and its words outside code spans."""
    tokens = [t for block in MarkdownIt().parse(text) for t in block.children or [block]]
    return [(token.type, token.content if token.type == "text" else "") for token in tokens]


def test_junit(tmp_path):
    root = ElementTree.fromstring(report(tmp_path, "junit", MIXED | {"complete": False}))
    tags = {case.get("name"): [child.tag for child in case] for case in root.iter("testcase")}
    assert tags == {
        **{"good": [], "pool": [], "known": ["skipped"], "unmet": ["skipped"]},
        **{"slow": ["failure"], "broken": ["error"], "(run)": ["error"]},
    }
    totals = [root.get(key) for key in ("tests", "failures", "errors", "skipped")]
    assert totals == ["7", "1", "2", "2"]


def test_markdown_fits_a_comment_and_counts_the_rest(tmp_path):
    many = [result(str(i), "fail", failures=[failure(message="x" * 9000)]) for i in range(300)]
    text = report(tmp_path, "markdown", content(*many, complete=False))
    assert text.startswith("## syclit: 0 passed, 300 failed, 0 skipped, but a run is incomplete\n")
    assert len(text) < 65536
    assert f"- and {300 - text.count('on opencl:0')} more" in text


def test_the_page_hides_no_failure_and_credits_no_reference_case(tmp_path):
    data = page_data(report(tmp_path, "html", MIXED))
    (column,) = data["columns"]
    assert column["verdict"]["text"] == "Fails 1 of 2 required cases"
    assert column["tallies"]["required"] == {"passed": 1, "failed": 1, "skipped": 1}
    assert [data["rows"][1]["case"], data["rows"][1]["cells"]["0"]["status"]] == ["known", "crash"]
    assert column["skips"] == [["no SVM", 1]]


def known(case, *causes, **more):
    about = [{"id": id, "severity": s, "reason": f"{id} why", "origin": "o"} for id, s in causes]
    failures = [failure(cause=id) for id, _ in causes]
    return result(case, "xfail", failures=failures, causes=about, expectation=about[0], **more)


TRIAGED = content(
    known("a", ("lax", "missing error"), rule="depends_on"),
    known("b", ("lax", "missing error"), ("garbled", "wrong data")),
    known("b[graph]", ("garbled", "wrong data")),
    result("b[profiled]"),
    known("c", ("lax too", "missing error")),
    result("d", "crash", failures=[failure("crash", "it died")]),
)
TRIAGED_WORDS = "1 cause of wrong data, 2 missing errors"


def test_the_page_opens_with_causes_worst_first(tmp_path):
    data = page_data(report(tmp_path, "html", TRIAGED))
    causes = [(each["name"], [case for _, case in each["cases"]]) for each in data["causes"]]
    assert causes == [("a.c d", ["d"]), ("garbled", ["b"]), ("lax", ["a", "b"]), ("lax too", ["c"])]
    assert data["columns"][0]["verdict"]["found"] == f"1 case with no known cause, {TRIAGED_WORDS}"
    areas = {area["name"]: area["cells"]["0"]["found"] for area in data["areas"]}
    assert areas["order"] == "1 missing error"


def test_a_case_has_one_row_for_all_its_variants(tmp_path):
    rows = page_data(report(tmp_path, "html", TRIAGED, content(result("b", standing="quality"))))
    assert [row["case"] for row in rows["rows"]] == ["a", "b", "c", "d"]
    failing, passing = rows["rows"][1]["cells"].values()
    assert [variant["case"] for variant in failing["others"]] == ["b", "b[graph]"]
    assert (failing["status"], failing["variants"], passing["group"]) == ("fail", 3, "quality")


def test_the_run_and_its_reports_agree(suite, tmp_path):
    def cause(id, severity, check):
        return (
            f'[[cause]]\nid = "{id}"\nreason = "r"\nseverity = "{severity}"\n[[cause.signature]]\n'
            f'test = "*"\ncase = "one"\nkind = "value"\nmatch = "{check}"\n'
        )

    causes = tmp_path / "known.toml"
    both = cause("x", "leak", "1 > 2") + cause("y", "wrong data", "3 > 4")
    causes.write_text(f'format = 2\ndevice = "*"\n{both}')
    done = suite({"a.c": source("EXPECT(1 > 2); EXPECT(3 > 4);")}, "--expectations", causes)
    (column,) = page_data(report(tmp_path, "html", done.content))["columns"]
    assert column["verdict"]["found"] == "1 cause of wrong data, 1 leak"
    assert all(part in done.stdout for part in column["totals"].split("; "))
    for text in done.stdout, report(tmp_path, "markdown", done.content):
        assert f"nown failures: {column['verdict']['found']}\n" in text


def test_a_runtime_stands_beside_its_own_driver_alone(tmp_path):
    def run(label, *devices):
        return content(devices=list(devices), label=label)

    runs = (
        run("other driver", device(driver="2")),
        run("its driver", device(driver="1")),
        run("gpu", device("cuda:0", "G", driver="580"), device("sycl:cuda:0", "G", driver="13.0")),
        run("runtime", device("sycl:opencl:0", driver="1")),
    )
    columns = page_data(report(tmp_path, "html", *runs))["columns"]
    assert [(each["label"], each["driver"]) for each in columns] == [
        *[("other driver", "CPU, P, 2"), ("runtime", "CPU, P, 1"), ("its driver", "CPU, P, 1")],
        *[("gpu", "G, cuda, 580")] * 2,
    ]


def test_part_of_a_run_is_no_clean_pass(tmp_path):
    runs = content(result(), complete=False), content(result(status="skip")), content(result())
    verdicts = [each["verdict"] for each in page_data(report(tmp_path, "html", *runs))["columns"]]
    assert {verdict["tone"] for verdict in verdicts} == {"partial"}
    assert verdicts[0]["caveats"][0] == "The run is incomplete."
    assert verdicts[1]["text"] == "No required case ran"
    assert verdicts[2]["caveats"][0].startswith("It leaves out")


def test_a_skip_covers_no_clause(tmp_path):
    def untested(status):
        run = content(result(status=status, rule="group_size_limit_enforced"))
        return set(page_data(report(tmp_path, "html", run))["coverage"][0]["untested"])

    assert "5.10" in [name.split()[0] for name in untested("skip") - untested("pass")]


@QUICK
@given(text=hostile)
def test_text_stays_text(tmp_path_factory, text):
    folder = tmp_path_factory.getbasetemp()

    def shapes(text):
        run = hostile_content(f"<{text}>")
        xml = ElementTree.fromstring(report(folder, "junit", run))
        summary = report(folder, "markdown", run)
        old = saved(folder / "old.json", hostile_content(f"<{text}>", "pass"))
        with redirect_stdout(io.StringIO()) as out:
            assert main("compare", old, folder / "run0.json", "--markdown", folder / "c.md") == 1
        assert not re.search("[\0\x1b\r\x85\u202e]", out.getvalue())
        markdown = map(markdown_shape, (summary, (folder / "c.md").read_text()))
        return [each.tag for each in xml.iter()], *markdown, out.getvalue().count("\n")

    assert shapes(text) == shapes("plain")


# Drives the page from a frame's parent, since the page itself admits no other script.
DRIVER = """<iframe src="out.html"></iframe><script>
onload = () => {
  const page = frames[0].document, find = s => page.querySelector(s), seen = {};
  const cases = () => [...page.querySelectorAll("#matrix tbody b")].map(b => b.textContent);
  const choose = (s, v) => { find(s).value = v; find("#filters").oninput(); return cases(); };
  seen.first = cases().length;
  find("#more").click();
  seen.more = cases().length;
  seen.quality = choose("#group", "quality");
  choose("#group", "");
  seen.skipped = choose("#outcome", "skipped");
  choose("#outcome", "");
  seen.search = choose("#search", "DIED a.c");
  find("#matrix button.failed").click();
  seen.details = find(".details").textContent;
  choose("#search", "");
  find("#causes summary").click();
  seen.cause = find("#causes details[open]").textContent;
  find("#causes details[open] button").click();
  seen.ofCause = cases();
  choose("#search", "");
  seen.area = choose("#area", "order");
  choose("#area", "");
  choose("#device", "2");
  find("#matrix button.failed").click();
  seen.hostile = find(".details").textContent;
  seen.active = page.querySelectorAll("script, img").length;
  document.body.textContent = encodeURIComponent(JSON.stringify(seen));
};
</script>"""


BROWSER = shutil.which("chromium-headless-shell") or shutil.which("chromium")


@pytest.mark.skipif(not BROWSER and not os.environ.get("CI"), reason="it needs Chromium")
def test_in_a_browser(tmp_path):
    many = content(*(result(f"case{index}") for index in range(250)))
    report(tmp_path, "html", MIXED, hostile_content("".join(HOSTILE_PIECES)), many)
    (tmp_path / "driver.html").write_text(DRIVER)
    # Chromium's sandbox does not start as root, as in a container.
    flags = "--headless", "--no-sandbox", "--allow-file-access-from-files", "--dump-dom"
    words = [BROWSER, *flags, f"--user-data-dir={tmp_path}/profile", tmp_path / "driver.html"]
    dom = subprocess.run(words, capture_output=True, text=True, timeout=300, check=True).stdout
    seen = json.loads(unquote(re.search("<body>(.*)</body>", dom, re.DOTALL)[1]))
    assert (seen["first"], seen["more"]) == (100, 200)
    assert (seen["quality"], seen["skipped"]) == (["broken", "slow"], ["broken", "unmet"])
    assert seen["search"] == ["known"]
    assert seen["cause"].startswith("new ")
    assert [case[:9] for case in seen["ofCause"]] == ["c<script>"]
    assert seen["area"] == ["good"]
    assert all(part in seen["details"] for part in ("it died", "clFinish", "syclit run a.c"))
    assert "<script>alert(1)</script>" in seen["hostile"]
    assert "\\u001b[2J" in seen["hostile"]
    assert seen["active"] == 2  # The page's own data and script.
