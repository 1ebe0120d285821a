"""OpenCL calls as steps: their code, their order and what they do to their objects."""

import re

from syclit.reproduce import kernels
from syclit.reproduce.journal import Cannot, Entry, Recording
from syclit.reproduce.replay.opencl_arguments import Arguments
from syclit.reproduce.replay.opencl_call import KINDS, STATUS, Call
from syclit.reproduce.replay.steps import Span, Step, Thing
from syclit.reproduce.replay.story import Block

# What a call returns, by a pattern for its name. The first that fits decides.
_MADE = (
    ("Alloc|clEnqueueMap", "char *"),
    ("Context", "cl_context"),
    ("CommandQueue", "cl_command_queue"),
    ("CommandBuffer", "cl_command_buffer_khr"),
    ("Program", "cl_program"),
    ("Kernel", "cl_kernel"),
    ("Event", "cl_event"),
    ("Sampler", "cl_sampler"),
    ("", "cl_mem"),
)
_RECORDED_EXTENSION = re.compile(r"(Mem|Buffer)\w*INTEL$")
_MAKES = re.compile(
    r"cl(Create(?!KernelsIn|SubDevices)|Link|Clone|EnqueueMap|SVMAlloc|\w+AllocINTEL)"
)


class Calls(Arguments):
    def __init__(self, recording: Recording) -> None:
        super().__init__(recording)
        self.options: dict[Thing, str] = {}
        self.arguments: dict[Thing, dict[int, tuple[Step, Span | None]]] = {}
        self.kernels: dict[Thing, tuple[Thing, str]] = {}
        self.unflushed: dict[Thing, list[Step]] = {}
        self.flushes: dict[Step, Step] = {}
        self.maps: dict[Thing, Step] = {}
        self.bare: dict[Step, str] = {}  # Each call with no check of its code.
        self.request: Entry | None = None

    def call(self, entry: Entry) -> None:
        if entry.kind in ("request", "reply") and entry.on_main_thread:
            self.request = entry if entry.kind == "request" else None
        if entry.kind != "call":
            return
        call = Call(entry)
        event = self.handles.get(call["event"])
        if call.function == "clSetUserEventStatus" and event:
            self.has_failed_events |= call["status"] != 0 and not call.code
            if event in self.gates.values():
                return  # The harness's own notes say when it opens.
            if not entry.on_main_thread:
                self.open_from_thread(call, event)
                return
        if not entry.on_main_thread:
            if not self.request_is_task() and call.function.startswith(("clEnqueue", "clCreate")):
                self.add(Step("", trouble="it calls from several threads", opaque=True))
            return
        if not re.match("clGetExtensionFunction", call.function):
            self.print_call(call)
        elif call.made and not _RECORDED_EXTENSION.search(name := entry.one("name")):
            raise Cannot(f"it calls {name}, which is not recorded")

    def request_is_task(self) -> bool:
        return bool(self.request and self.request.one("command") == "host task")

    def open_from_thread(self, call: Call, event: Thing) -> None:
        status = self.number(call, "status")
        self.open_gate(event, True, f"last_status = {status};\n{self.opening(event, True)}")
        if self.calls and self.steps[-1].opens:  # The call that it ends may have begun already.
            latest = next(reversed(self.calls))
            if latest.blocks or latest.awaits or latest.finishes:
                self.steps.insert(self.steps.index(latest), self.steps.pop())

    def print_call(self, call: Call) -> None:
        function, made = call.function, None
        if _MAKES.match(function):
            type_name = next(made for pattern, made in _MADE if re.search(pattern, function))
            kind = KINDS.get(type_name, "mapped" if "Map" in function else "memory")
            kind = {"event": "gate"}.get(kind, "image" if "CreateImage" in function else kind)
            made = self.thing(kind, type_name)
        texts = {}
        if made and (sources := call.entry.blobs("source")) and len(sources) == call["count"]:
            self.sources[made] = b"".join(sources).decode(errors="surrogateescape")
            texts = {"texts": f"&{made}_source", "count": "1"}
        listed = ", ".join(texts.get(name) or self.argument(call, name) for name in call.values)
        called = f"EXTENSION({function})" if re.search("[A-Z]{3}$", function) else function
        text = f"{called}({listed})"
        has_code = bool(call["code_out"]) or not (made or function == "clSVMFree")
        bare = f"{made} = {text};" if made else f"{'code = ' * has_code}{text};"
        checked = f"{made} = made({text});" if made else f"OK({text});"
        step = Step("", function, trouble=call.trouble)
        self.bare[step] = "\n".join([*call.locals, bare])
        step.code = "\n".join([*call.locals, checked if has_code and not call.code else bare])
        if re.search(r"(^|\s)-I", call.entry.one("options")):
            step.trouble = "its program includes files"
        self.relate(call, step)
        self.add(step, call.entry)
        if not call.code:
            self.change(call, step, made)

    def relate(self, call: Call, step: Step) -> None:
        """Says how the step is ordered, and which memory it touches."""
        function, of = call.function, self.handles.get
        listed = (of(word) for word in call.words("wait_list", call["waits"]))
        waits = [event.maker for event in listed if event and event.maker]
        step.placed = bool(re.match("clRelease(Mem|Context)|cl.*Free", function))
        if function == "clEnqueueNDRangeKernel" or function == "clEnqueueTask":
            self.relate_launch(call, step)
        if call.code:
            return
        if function == "clWaitForEvents":
            step.awaits = waits
        elif function == "clFinish":
            step.finishes = of(call["queue"])
        elif function.startswith("clEnqueue"):
            step.queue, step.after, step.blocks = of(call["queue"]), waits, bool(call["blocking"])
            step.fences = bool(re.search("Barrier|WaitForEvents", function))
            step.joins = bool(re.search("Barrier|Marker", function)) and not waits
            step.opaque = bool(re.search("Native|CommandBuffer", function))
            step.exact = bool(
                re.search(r"(Read|Write|Copy|Fill)Buffer$|Mem(cpy|Fill|set)", function)
            )
            for side, spans in (("from", step.reads), ("to", step.writes)):
                if memory := of(call[f"{side}_mem"]):
                    part = (call[f"{side}_offset"], call["size"]) if step.exact else ()
                    spans.append(memory.span(*part))
                elif side in call.spans:
                    spans.append(call.spans[side])

    def relate_launch(self, call: Call, step: Step) -> None:
        if not (kernel := self.handles.get(call["kernel"])):
            return
        program, name = self.kernels.get(kernel, (kernel, ""))
        source = self.sources.get(program, "")
        access = kernels.opencl_access(source, self.options.get(program, ""), name)
        for index, (setter, span) in self.arguments.get(kernel, {}).items():
            step.needs.add(setter)
            step.reads += [span] if span and access.get(index) != "ignores" else []
            step.writes += [span] if span and index not in access else []
        step.steered = kernels.is_steered(source)

    def change(self, call: Call, step: Step, made: Thing | None) -> None:
        """Notes what a call that succeeded has done to its objects."""
        function, of = call.function, self.handles.get
        subject = next((of(v) for n, v in call.values.items() if call.types[n] in KINDS), None)
        if made:
            self.make(call, step, made)
        if step.queue:
            self.unflushed.setdefault(step.queue, []).append(step)
        if function == "clGetEventInfo" and call["param"] == STATUS and subject and call["answer"]:
            answer = call.entry.outcome.blob("answer") if call.entry.outcome else b""
            self.statuses[step] = subject, answer == bytes(4)
        elif function == "clFlush" and subject:
            self.flushes |= dict.fromkeys(self.unflushed.pop(subject, []), step)
        elif re.match("clSetKernelArg", function) and subject:
            span = self.reach_of(call)
            self.arguments.setdefault(subject, {})[call["index"]] = step, span
        elif "Unmap" in function and (span := call.spans.get("pointer")):
            block = self.block_at(call["pointer"])
            if block and (mapping := self.maps.pop(block.thing, None)):
                mapping.needs.add(step)
                step.needs.add(mapping)
                step.opaque = block.known is None and "READ," not in mapping.code
                self.blocks = [b for b in self.blocks if b is not block or b.thing.kind != "mapped"]
        elif function.startswith("clRelease") and subject:
            subject.released = True
            step.needs |= {
                s for s in self.steps if s.name.startswith("clRetain") and str(subject) in s.code
            }
        elif (
            re.match("clSet|clBuild|clCompile|clCommand|clFinalize|clUpdate", function) and subject
        ):
            subject.changers.append(step)
            if function in ("clBuildProgram", "clCompileProgram"):
                self.options[subject] = call.entry.one("options")
            if function == "clSetUserEventStatus" and subject.maker:
                step.opens, step.placed = subject.maker, True
                subject.maker.needs.add(step)
                self.opened.add(subject.maker)

    def reach_of(self, call: Call) -> Span | None:
        """A kernel may touch all of an allocation, unless the harness was given just a part."""
        if not (span := call.spans.get("value")):
            return None
        for listed in self.request.get("span", []) if self.request else ():
            base, offset, size = map(int, listed.split(",")[2:])
            if base and base + offset == call["value"]:
                return Span(span.memory, span.start, span.start + size)
        return span.memory.span()

    def make(self, call: Call, step: Step, made: Thing) -> None:
        function, of = call.function, self.handles.get
        if made.type != "char *":
            self.handles[call.made] = made
        elif call.made:
            size = call["size"] or call.extent("")
            self.blocks.append(block := Block(made, call.made, size))
            self.maps |= {block.thing: step} if made.kind == "mapped" else {}
        if made.kind == "queue":
            made.in_order = "OUT_OF_ORDER" not in step.code
        elif made.kind == "gate":
            step.is_gate, self.last_gate = True, made
            if self.request and self.request_is_task():
                self.task(step, made, self.request)
        elif function == "clCreateKernel" and (program := of(call["program"])):
            step.kernel = self.kernels[made] = program, call.entry.one("name")
        elif function == "clCloneKernel" and (kernel := of(call["kernel"])):
            self.arguments[made] = dict(self.arguments.get(kernel, {}))
            step.needs |= {setter for setter, _ in self.arguments[made].values()}
        elif parent := of(call["mem"]):
            region = call.words("value", 1)
            made.within = parent, region[0] if region else call["offset"]
        elif host := call.spans.get("host"):
            if "USE_HOST_PTR" in step.code:
                made.within = host.memory, host.start
            else:
                step.reads, step.writes = [host], [made.span()]

    def task(self, step: Step, event: Thing, request: Entry) -> None:
        """A user event stands for a host task, which is a gate or else cannot be printed."""
        if request.number("data") == self.newest_closed:
            self.gates[self.newest_closed], self.last_gate = event, None
        else:
            step.trouble, step.opaque = "it needs a host task, which OpenCL lacks", True

    def conclude(self) -> None:
        for step in self.steps:  # What another queue or a poll waits for must have been flushed.
            asked = self.statuses[step][0].maker if step in self.statuses else None
            others = [each for each in step.after if each.queue is not step.queue]
            step.needs |= {self.flushes[s] for s in (*others, asked) if s and s in self.flushes}
        super().conclude()
