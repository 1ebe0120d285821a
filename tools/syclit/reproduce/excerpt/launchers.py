"""The kernels that a case launches by name, in the form that the shim calls."""

import re
from collections.abc import Callable, Iterator

from syclit.reproduce import ctext, kernels
from syclit.reproduce.journal import Cannot, Entry

_BUFFER = "buffer,"  # How the journal starts a span of one.


def launched(entries: list[Entry]) -> dict[str, Entry]:
    """The last launch of each kernel."""
    return {each.one("name"): each for each in entries if each.one("command") == "launch"}


def for_opencl(entries: list[Entry], names: set[str]) -> tuple[str, str]:
    """`source_of`, which gives a kernel's program; and the options that it is built with."""
    lines = []
    builds = (each.one("options") for each in entries if each.one("function") == "clBuildProgram")
    options = next((each for each in builds if "-DHAS_" in each), "")
    sources = {b"".join(each.blobs("source")).decode(errors="replace") for each in entries}
    for source in sorted(filter(kernels.is_ours, sources)):
        module = "".join(re.findall(r'"lib/kernels/(\w+)\.c"', source)[:1])
        own = sorted(name for name in names if name.rpartition(".")[0] == module)
        if own:
            text = kernels.for_opencl(source, options, frozenset(n.rpartition(".")[2] for n in own))
            listed = " || ".join(f"!strcmp(name, {ctext.quoted(name)})" for name in own)
            literals = "\n".join(map(ctext.quoted, text.splitlines(keepends=True)))
            lines.append(f"if ({listed})\nreturn {literals};")
    body = "\n".join([*lines, 'return t_skip("%s comes after the failure", name), NULL;'])
    function = f"static const char *source_of(const char *name) {{\n{body}\n}}\n"
    return function, re.sub(r" ?-DHAS_\w+=\d", "", options)


def _sycl_launch(kernel: kernels.SyclKernel, tag: str, seen: Entry | None) -> Iterator[str]:
    inside, reducers, reductions = [], [], []
    spans = seen.get("span", []) if seen else []
    for index, parameter in enumerate(kernel.parameters):
        name, type_name = kernels.name_and_type(parameter)
        given = f"args[{index}]"
        if re.match(r"REDUCE\w* ?\(", parameter):
            of = kernels.Reduction.of(parameter)
            variable = of.in_usm(f"t_pointer({given}.mem)")
            if spans[index:] and spans[index].startswith(_BUFFER):
                variable = f"t_sycl({given}.mem).reinterpret<{of.element}>(), cgh"
            reducers.append(of.name)
            reductions.append(
                f"sycl::reduction({variable}, {of.operator}, reduction_properties({given}))"
            )
        elif type_name.startswith("LOCAL_MEMORY"):
            element = type_name.partition("(")[2][:-1]
            count = f"{given}.size / sizeof({element}) + 1"
            yield f"sycl::local_accessor<{element}> {name}_given({count}, cgh);"
            inside.append(f"{element} *{name} = &{name}_given[0];")
        elif "*" in type_name:
            yield f"KernelMemory {name}_given({given}, cgh);"
            inside.append(f"{parameter} = {name}_given;")
        else:
            copy = name + "_given" * kernel.changes(name)
            yield f"auto {copy} = *({type_name} *)t_arg_bytes(&{given});"
            inside += [f"auto {name} = {copy};"] * (copy != name)
    function = kernel.as_lambda(reducers, inside)
    if kernel.form == "single_task":
        yield f"return cgh.single_task<{tag}>({function});"
        return
    space = f"index_of<sycl::range, {kernel.dims}>(shape.global)"
    space = f"nd_range_of<{kernel.dims}>(shape)" if kernel.form == "nd_item" else space
    yield f"return cgh.parallel_for<{tag}>({', '.join([space, *reductions, function])});"


def for_sycl(names: set[str], seen: dict[str, Entry], text_of: Callable[[str], str]) -> str:
    """Each kernel is in a namespace of its own, with the types and functions that it needs."""
    spaces, launches, ids = [], [], []
    for name in sorted(names):
        module, _, short = name.rpartition(".")
        try:
            kernel = kernels.sycl_kernel(text := kernels.as_sycl(text_of(module)), short)
        except Cannot:
            continue
        space = f"kernel_{name.replace('.', '_')}"
        body = "\n".join(_sycl_launch(kernel, "Name", seen.get(name)))
        head = "static void launch(sycl::handler &cgh, t_shape shape, const t_arg *args)"
        beside = kernels.beside_kernels(text, body)
        spaces.append(f"namespace {space} {{\nclass Name;\n{beside}\n{head} {{\n{body}\n}}\n}}")
        launches.append(f'if (name == "{name}")\nreturn {space}::launch(cgh, shape, args.items);')
        ids.append(f'if (name == "{name}")\nreturn sycl::get_kernel_id<{space}::Name>();')
    other = 'lacks("a kernel that comes after the failure");\n}'
    parameters = "sycl::handler &cgh, t_queue, std::string name, t_shape shape, t_args args"
    return "\0".join(
        [
            *spaces,
            "\n".join([f"static void t_sycl_launch({parameters}) {{", *launches, other]),
            "\n".join(["static KernelId t_sycl_kernel_id(std::string name) {", *ids, other]),
        ]
    )
