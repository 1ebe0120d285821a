"""Prints an OpenCL call's arguments. Each is printed by its type and name, so any call will do."""

import re
import struct

from syclit.reproduce import kernels, opencl_names
from syclit.reproduce.ctext import quoted
from syclit.reproduce.journal import Recording
from syclit.reproduce.replay import contents
from syclit.reproduce.replay.ending import Failing
from syclit.reproduce.replay.opencl_call import KINDS, Call, words_in
from syclit.reproduce.replay.steps import Thing

_SIGNED = ("cl_int", "intptr_t")


class Arguments(Failing):
    def __init__(self, recording: Recording) -> None:
        super().__init__(recording)
        self.fixed: dict[int, str] = {}  # The device and its platform.
        self.sources: dict[Thing, str] = {}  # By program.
        calls = (Call(entry) for entry in recording.entries if entry.kind == "call")
        lists: dict[int, int] = {}
        for call in calls:
            lists |= dict.fromkeys(call.returned("devices_out"), call["platform"])
            if call.function == "clCreateContext" and (first := call.words("devices", 1)):
                self.fixed = {first[0]: "device", lists.get(first[0], -1): "platform"}
                break
            if call["device"] in lists:  # For a case that makes no context.
                self.fixed = {call["device"]: "device", lists[call["device"]]: "platform"}

    def handle(self, call: Call, value: int) -> str:
        if value and value not in self.fixed and value not in self.handles:
            call.trouble = f"{call.function} is given an object that no recorded call made"
        return self.fixed.get(value) or str(self.handles.get(value, "NULL"))

    def listed(self, call: Call, name: str, element: str) -> str:
        if "properties" in name:
            words = call.words(name, 32)
            end = next((i for i in range(0, len(words), 2) if not words[i]), 0)
            items = [self.fixed.get(word) or opencl_names.enumerator(word) for word in words[:end]]
            items = [f"({element}){item}" if item.islower() else item for item in items]
            if items[:1] == ["CL_QUEUE_PROPERTIES"]:
                items[1] = opencl_names.flags(words[1], call.function)
            return f"({element}[]){{{', '.join([*items, '0'])}}}"
        counts = {"wait_list": "waits", "devices": "device_count", "global_offset": "dims"}
        count = call[counts.get(name, "dims" if name in ("global", "local") else "count")]
        words = call.words(name, 3 if re.search("origin|region", name) else max(count, 1))
        if element == "size_t":
            items = list(map(contents.literal, words))
        elif element in KINDS:
            items = [self.handle(call, word) for word in words]
            if len(items) == 1 and items[0] != "NULL":
                return f"&{items[0]}"
        else:
            items = [self.pointer(word, 0)[0] if word else "NULL" for word in words]
        return f"({element}[]){{{', '.join(items)}}}"

    def value(self, call: Call, name: str) -> str:
        """A few bytes that the call copies."""
        size = call["pattern_size" if name == "pattern" else "size"]
        data = call.entry.blob(name)[: size or 16]
        if call.function == "clCreateSubBuffer":
            return "&(cl_buffer_region){{{}, {}}}".format(*map(contents.literal, words_in(data, 2)))
        if size == 8 and (word := words_in(data, 1)) and word[0] in self.handles:
            call.spans[name] = self.handles[word[0]].span()
            return f"&{self.handles[word[0]]}"
        if call.function == "clSetKernelExecInfo" and size >= 8:
            return self.listed(call, name, "void *") if size == 8 else self.unknown(call, name)
        if len(data) in (1, 2, 4, 8):
            number = contents.literal(contents.number_in(data, "uint"))
            return f"&({contents.type_of(len(data), 'uint')}){{{number}}}"
        return quoted(data) if len(data) <= 128 else self.memory(call, name)

    def memory(self, call: Call, name: str) -> str:
        size = min(call.extent(name), 1 << 31)
        if (block := self.block_at(call[name], 1)) and block.thing.kind != "data":
            size = min(size, block.start + block.size - call[name])
        holds = call.entry.blob(name)[:size] if name in call.entry else None
        if holds is None and name in ("from", "host") and size and not block:
            call.trouble = "its data is too large"
        text, call.spans[name] = self.pointer(call[name], size, holds)
        return text

    def unknown(self, call: Call, name: str) -> str:
        call.trouble = f"the parameter '{name}' of {call.function} cannot be printed"
        return "NULL"

    def output(self, call: Call, name: str, element: str) -> str:
        if name == "event_out":
            made = call.returned(name)
            kind = re.sub(
                r"^clEnqueue(SVM)?(Mem(?=F))?|WithWaitList|Buffer$|INTEL$", "", call.function
            )
            kind = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", kind.replace("NDRangeKernel", "Launch"))
            thing = self.thing(kind.lower(), element, made[0] if made else 0)
            call.locals.append(f"{thing} = NULL;")
            return f"&{thing}"
        if element in KINDS and call.function.startswith("clCreate"):
            array = self.thing(f"{KINDS[element]}s", f"{element} *")
            call.locals.append(f"{array} = calloc({call['count'] + 1}, sizeof({element}));")
            for index, each in enumerate(call.returned(name)):
                self.fixed.setdefault(each, f"{array}[{index}]")
            return str(array)
        return f"({element}[{max(call['count'], 1)}]){{0}}"

    def image(self, call: Call, name: str) -> str:
        data = call.entry.blob(name)
        if name == "format":
            fields = list(map(opencl_names.enumerator, struct.unpack_from("2I", data)))
            return f"&(cl_image_format){{{', '.join(fields)}}}"
        kind, *sizes, buffer = struct.unpack_from("I6Q2IQ", data)
        fields = [opencl_names.enumerator(kind), *map(contents.literal, sizes)]
        return f"&(cl_image_desc){{{', '.join(fields)}, {{{self.handle(call, buffer)}}}}}"

    def argument(self, call: Call, name: str) -> str:
        type_name, value = call.types[name], call[name]
        element = re.sub(r"^const (?!void)| ?\*$", "", type_name)
        if name == "code_out":
            return "&code" if value else "NULL"
        if type_name in KINDS:
            return self.handle(call, value)
        if type_name.startswith("opencl_"):
            return "(void *)ignore" if value else "NULL"
        if "*" not in type_name:
            return self.number(call, name)
        if not value or (name == "sizes" and "texts" in call.values):
            return "NULL"
        if type_name == "const char *":
            ours = kernels.is_ours(self.sources.get(self.handles.get(call["program"]), ""))  # type: ignore[arg-type]
            text = call.entry.one(name)  # Our own macros are expanded already.
            return quoted(re.sub(r" ?-DHAS_\w+=\d", "", text) if ours else text)
        if name == "answer":
            answer = self.thing("answer", "void *")
            call.locals.append(f"{answer} = calloc({min(call['room'], 1 << 26) or 1}, 1);")
            return str(answer)
        if name == "data":
            return "&code"
        if name in ("value", "pattern") and not re.search("Pointer|INTEL$", call.function):
            return self.value(call, name)
        if name == "pattern":
            return self.value(call, name)
        if element in ("void", "const void"):
            return self.memory(call, name)
        if name in ("format", "image"):
            return self.image(call, name)
        if not type_name.startswith("const") and name != "pointers":
            return self.output(call, name, element)
        if element in (*KINDS, "size_t", "void *", "const void *") or "properties" in name:
            return self.listed(
                call, name, "cl_context_properties" if element == "intptr_t" else element
            )
        return self.unknown(call, name)

    @staticmethod
    def number(call: Call, name: str) -> str:
        value = call[name] - (1 << 64) * (call.types[name] in _SIGNED and call[name] >= 1 << 63)
        if name == "flags":
            return opencl_names.flags(value, call.function)
        if call.types[name] == "cl_bool" and value < 2:
            return ("CL_FALSE", "CL_TRUE")[value]
        if name == "status" and 0 <= value < 4:
            return ("CL_COMPLETE", "CL_RUNNING", "CL_SUBMITTED", "CL_QUEUED")[value]
        return opencl_names.enumerator(value) if name == "param" else contents.literal(value)
