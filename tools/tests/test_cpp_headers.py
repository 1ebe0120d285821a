"""The public headers are valid C++17, and their macros mean there what they mean in C."""

import subprocess

from syclit.build.tools import update_library
from syclit.paths import DEFAULT_BUILD, LIB

CHECKS = """
#include <cassert>
#include <cstdlib>
// Neither a case nor a device is needed, so this program has a main of its own.
int main() {
  const int rows = 3;
  t_shape shape = ND_RANGE(RANGE(rows, 8U), RANGE(1, 4));
  assert(shape.dims == 2 && shape.global[0] == 3 && shape.local[1] == 4 && shape.grouped);
  t_args args = ARGS(t_plain(&rows, 4), 2.0F, short{7}, LOCAL_BYTES(rows), VALUE(shape));
  assert(args.count == 5 && args.items[0].kind == T_ARG_MEMORY && args.items[1].size == 4);
  assert(*static_cast<const float *>(t_arg_bytes(&args.items[1])) == 2.0F);
  assert(args.items[2].size == 2 && args.items[2].small == 7 && args.items[3].size == 3);
  t_event event = reinterpret_cast<t_event>(&shape);
  t_after after = AFTER(nullptr, event);
  assert(after.count == 2 && after.events[1] == event && NOW.count == 0);
  assert(T_TYPE(double).floating && !T_TYPE(unsigned).is_signed && !T_NUMBER(rows).floating);
}
"""


def test_headers_and_macros(tmp_path):
    update_library(DEFAULT_BUILD)
    headers = [LIB / "include/syclit.h", *sorted(LIB.glob("include/syclit/*.h"))]
    if subprocess.run(["c++", "-E", "-include", "level_zero/ze_api.h", "-"], input=b"").returncode:
        headers = [header for header in headers if "level_zero" not in header.name]
    headers.remove(LIB / "include/syclit/sycl_objects.h")  # It needs SYCL: see test_companions.py.
    includes = "".join(f'#include "{header}"\n' for header in headers)
    (tmp_path / "all.cpp").write_text(f"#define T_UNLOCATED\n{includes}{CHECKS}")
    libraries = DEFAULT_BUILD / "lib"
    flags = ["-std=c++17", "-Wall", "-Werror", f"-I{LIB / 'include'}", f"-L{libraries}"]
    link = [f"-Wl,-rpath,{libraries}", "-lsyclit", "-lsyclit-hooks"]
    subprocess.run(["c++", *flags, "all.cpp", *link], cwd=tmp_path, check=True)
    subprocess.run([tmp_path / "a.out"], check=True)
