"""Companions and C++ tests, with the real SYCL compiler. Each compile takes seconds."""

import shutil
from pathlib import Path

import pytest
from conftest import RUN_LINES, syclit

from syclit.build import companions, probes
from syclit.build.builder import Builder
from syclit.build.request import Request
from syclit.build.sycl_compiler import SyclCompiler
from syclit.errors import BuildFailed
from syclit.results import reader
from syclit.settings import Settings

DEVICE = ("--device", "sycl:opencl:cpu", "-Dreruns=0")
# Each companion has these same names, which must not meet.
STORE = """
class Kernel;
int number() { return %d; }
DEFINE_CALL(t_event, store, t_queue queue, int *to) {
  if (!to)
    throw sycl::exception(sycl::errc::invalid, "no target");
  return t_keep(t_sycl(queue).single_task<Kernel>([to, value = number()] { *to = value; }));
}
"""
STORES = """
CASE(stores, RULE(depends_on), "A fixture") {
  t_mem data = t_array(T_DEVICE, int, 1);
  t_wait(CALL(store, t_queue_new(), t_pointer(data)));
  EXPECT_EACH(data, int, %d);
  EXPECT_ERROR(T_ERR_INVALID, CALL(store, t_queue_new(), NULL));
}
CASE(throws, RULE(depends_on), "A fixture") { CALL(store, t_queue_new(), NULL); }
CASE(no_call, RULE(depends_on), "A fixture") { EXPECT(1); }
"""
LIBRARY = """
// FLAGS: -DANSWER=42
extern "C" int answer() { return ANSWER; }
"""
LOADS = """
#include <dlfcn.h>
CASE(loads, RULE(depends_on), "A fixture") {
  const char *path = t_companion_library("library");
  EXPECT(dlopen(path, RTLD_NOW | RTLD_NOLOAD) == NULL);
  int (*answer)(void) = dlsym(dlopen(path, RTLD_NOW), "answer");
  EXPECT_EQ(answer(), 42);
}
CASE(undefined, RULE(depends_on), "A fixture") { CALL(store, NULL, NULL); }
"""
CPP_TEST = """
#include <syclit.h>
static int alive;
struct Local {
  Local() { ++alive; }
  ~Local() { --alive; }
};
CASE(crashes, RULE(depends_on), "A fixture") { std::abort(); }
CASE(throws, RULE(depends_on), "A fixture") { throw sycl::exception(sycl::errc::event, "boom"); }
CASE(skips, RULE(depends_on), "A fixture") {
  Local local;
  t_skip("not today");
}
CASE(after_skip, RULE(depends_on), "A fixture") {
  EXPECT_EQ(alive, 0);
  EXPECT(sycl::queue().get_device() == t_sycl_device());
  EXPECT_ERROR(T_ERR_INVALID, throw sycl::exception(sycl::errc::invalid));
}
CASE(not_held, RULE(depends_on), "A fixture") { EXPECT_HELD(sycl::event()); }
CASE(leaks, RULE(depends_on), "A fixture") {
  t_counts begin = t_count_begin();
  EXPECT(sycl::malloc_device<int>(1, sycl::queue()) != nullptr);
  EXPECT_EQ(t_count_since(begin).allocations, 1);
}
"""


def write(folder, name, body, cases=STORES % 1):
    header = "#include <syclit/companion.h>\nt_event store(t_queue queue, int *to);\n"
    (folder / f"{name}.h").write_text(header)
    (folder / f"{name}.sycl.cc").write_text(f'#include "{name}.h"\n{body}')
    (folder / f"{name}.c").write_text(f'{RUN_LINES}#include "{name}.h"\n{cases}')


def run(folder, *words, only=()):
    written = folder.parent / "results.json"
    written.unlink(missing_ok=True)
    paths = [folder / name for name in only] or [folder]
    done = syclit("run", *paths, *DEVICE, "--json", written, *words)
    assert written.exists(), done.stderr
    return {(r.test.rpartition("/")[2], r.case): r for r in reader.load(written).results}


def statuses(results, file):
    return {case: result.status for (name, case), result in results.items() if name == file}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("companions") / "my tests"
    folder.mkdir()
    write(folder, "one", STORE % 1)
    write(folder, "two", STORE % 2, STORES % 2)
    broken = STORE % 1 + "int wrong = sycl::no_such_name;\n"
    write(folder, "claimed", f"// NEEDS: SYCL_LANGUAGE_VERSION >= 2020, aspect-cpu\n{broken}")
    write(folder, "no_macro", f"// NEEDS: SYCL_EXT_ACME_FENCE\n{broken}")
    write(folder, "macro_only", f"// NEEDS: SYCL_LANGUAGE_VERSION, aspect-gpu\n{broken}")
    write(folder, "no_aspect", f"// NEEDS: aspect-ext_acme_fence\n{STORE % 1}")
    unlinked = (
        "void absent();\nDEFINE_CALL(t_event, store, t_queue, int *) { absent(); return {}; }"
    )
    write(folder, "unlinked", unlinked)
    write(folder, "library", LIBRARY, LOADS)
    (folder / "own.cpp").write_text(RUN_LINES + CPP_TEST)
    assert syclit("new", folder / "new_c.c", "--companion").returncode == 0
    assert syclit("new", folder / "new_cpp.cpp").returncode == 0
    return folder


@pytest.fixture
def results(compiler, folder, kept={}):  # noqa: B006 - one run serves the whole file
    if not kept:
        kept.update(run(folder))
    return kept


@pytest.mark.parametrize(
    ("line", "flags"),
    [
        ("static experimental::device_global<int> total;", []),
        ("bool has = bundle.ext_oneapi_has_device_global(name);", None),
    ],
)
def test_a_device_global_stays_out_of_the_shared_library(tmp_path, line, flags):
    write(tmp_path, "one", f"{line}\n")
    assert companions.Companion.read(tmp_path / "one.sycl.cc").flags == flags


def test_calls_and_exceptions(results):
    for file in ("one.c", "two.c"):
        assert statuses(results, file) == {"stores": "pass", "throws": "fail", "no_call": "pass"}
    (failure,) = results["one.c", "throws"].failures
    assert failure.kind == "refused"
    assert "one.c:11: store failed with T_ERR_INVALID" in failure.message
    assert not any(file.endswith(".cc") for file, _ in results)


def test_a_broken_companion_fails_only_where_its_feature_is_claimed(results):
    assert statuses(results, "claimed.c") == {"stores": "fail", "throws": "fail", "no_call": "pass"}
    assert "no_such_name" in results["claimed.c", "stores"].failures[0].message
    lacking = {"no_macro.c": "ACME", "macro_only.c": "aspect-gpu", "no_aspect.c": "ext_acme_fence"}
    for file, need in lacking.items():
        assert statuses(results, file) == {"stores": "skip", "throws": "skip", "no_call": "pass"}
        assert need in results[file, "stores"].reason


def test_a_function_that_the_runtime_lacks_costs_one_companion(results):
    assert results["unlinked.c", "stores"].status in ("crash", "fail")
    assert results["one.c", "stores"].status == "pass"


def test_a_case_may_load_a_companion_itself(results):
    assert statuses(results, "library.c") == {"loads": "pass", "undefined": "error"}
    assert "DEFINE_CALL for store" in results["library.c", "undefined"].failures[0].message


def test_a_cpp_test_has_a_result_for_each_case(results):
    assert statuses(results, "own.cpp") == {
        **{"crashes": "crash", "throws": "fail", "skips": "skip", "after_skip": "pass"},
        **{"not_held": "fail", "leaks": "fail"},
    }
    assert "T_ERR_EVENT: sycl::exception: boom" in results["own.cpp", "throws"].failures[0].message
    assert [failure.kind for failure in results["own.cpp", "leaks"].failures] == ["leak"]


def test_what_new_writes_passes(results):
    assert statuses(results, "new_c.c") == {"kernel_follows_fill": "pass"}
    assert statuses(results, "new_cpp.cpp") == {"kernel_waits": "pass"}


def test_a_bundle_holds_them(results, folder, tmp_path):
    files = ("two.c", "no_macro.c", "new_cpp.cpp")
    run(folder, "-Dtest-mode=build-only", f"-Dbundle={tmp_path}/made", only=files)
    listings = list(tmp_path.glob(f"made/*/*/*{companions.LISTING}"))
    assert listings
    assert not any(b"/built/" in listing.read_bytes() for listing in listings)
    shutil.move(tmp_path / "made", tmp_path / "moved")
    ran = run(folder, "-Dtest-mode=run-only", f"-Dbundle={tmp_path}/moved", only=files)
    for file in files:
        assert statuses(ran, file) == statuses(results, file)


def test_an_edit_compiles_that_companion_alone(results, folder, tmp_path, monkeypatch):
    compiled, compile_ = [], SyclCompiler.compile

    def spy(self, flags, source, output):
        compiled.append([name for name in ("one", "two") if f"/{name}.sycl.cc" in source])
        return compile_(self, flags, source, output)

    def build():
        builder = Builder(Settings.of({}), "sycl:opencl")
        requests = [Request(folder / f"{name}.c", tmp_path / name) for name in ("one", "two")]
        builder.build_ahead(requests)
        for request in requests:
            builder.build(request)
        listings = [tmp_path / f"{name}{companions.LISTING}" for name in ("one", "two")]
        return [Path(each.read_text().split("\0")[2]) for each in listings]

    monkeypatch.setattr(SyclCompiler, "compile", spy)
    first, second = build()
    assert first.samefile(second)  # The broken ones did not spoil the batch.
    assert compiled == []
    (folder / "one.sycl.cc").write_text(f'#include "one.h"\n{STORE % 3}')
    build()
    assert compiled == [["one"]]
    assert "actual 3" in run(folder, only=["one.c"])["one.c", "stores"].failures[0].message


def test_new_overwrites_nothing(tmp_path):
    (tmp_path / "a.sycl.cc").write_text("mine")
    assert syclit("new", tmp_path / "a.c", "--companion").returncode == 2
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.sycl.cc", "mine")]


def test_a_malformed_need_is_named(tmp_path):
    (source := tmp_path / "a.sycl.cc").write_text("// NEEDS: SYCL_EXT_A aspect-b\n")
    with pytest.raises(BuildFailed, match="'SYCL_EXT_A aspect-b'"):
        companions.Companion.read(source)


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """The host's compiler, with a sycl.hpp of one line. It counts its runs."""
    monkeypatch.setenv("SYCLIT_CACHE_DIR", str(tmp_path / "cache"))
    for name in ("bin", "include/sycl", "probes"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "include/sycl/sycl.hpp").write_text("#include <cassert>\n#include <cstdlib>\n")
    script = f'#!/bin/sh\necho >>{tmp_path}/runs\nexec c++ -I{tmp_path}/include "$@"\n'
    (tmp_path / "bin/acpp").write_text(script)
    (tmp_path / "bin/acpp").chmod(0o755)
    return SyclCompiler(tmp_path / "bin/acpp")


def test_probes_find_only_what_is_missing(stand_in, tmp_path):
    texts = {
        "present": "void ask() {}",
        "undeclared": "void probe() { missing(); }",
        "undefined": "void missing();\nvoid probe() { missing(); }",
        "admitted": 'void ask() { assert(false && "this is unimplemented"); }',
        "faulty": "void ask() { std::abort(); }",
    }
    for name, text in texts.items():
        (tmp_path / f"probes/{name}.cpp").write_text(text)
    for _ in range(2):
        probes.flags.cache_clear()
        assert probes.flags(stand_in, tmp_path / "probes") == tuple(
            f"-DSYCLIT_HAS_{name}=0" for name in ("ADMITTED", "UNDECLARED", "UNDEFINED")
        )
    assert (tmp_path / "runs").read_text() == "\n" * 3


def test_a_broken_compiler_lacks_nothing(stand_in, tmp_path):
    (tmp_path / "probes/present.cpp").write_text("void probe() {}")
    (tmp_path / "include/sycl/sycl.hpp").write_text("#error broken\n")
    with pytest.raises(BuildFailed, match="broken"):
        probes.flags(stand_in, tmp_path / "probes")
