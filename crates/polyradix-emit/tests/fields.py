"""The routines of an emitted prime field, called one by one under the emulator."""

import re

from device import Firmware
from toolchain import REFERENCES

BINARY = ["mul", "add", "sub"]
# C's way to a routine that only formulas in assembly call.
THROUGH_ACCUMULATOR = """void through_{name}(uint32_t *r, const uint32_t *a, const uint32_t *b, const uint32_t *p);
__asm__(".text; .thumb_func; through_{name}: push {{r0, r4-r8, r10, r11, lr}}; mov r8, r2; mov r10, r3;"
        "ldm r1, {{r0-r{last}}}; bl {symbol}; pop {{r8}}; stm r8, {{r0-r{last}}}; pop {{r4-r8, r10, r11, pc}}");
"""
FIELD = """#include "{source}"
{wrappers}int field(uint32_t *r, const uint32_t *a, const uint32_t *b) {{
    {calls}
    return 0;
}}
"""


class Field:
    """`names` are those of the routines, without their fe_."""

    def __init__(self, source, target, names):
        text, wrappers, calls = source.read_text(), "", []
        self.words, self.count = int(re.search(r"#define N (\d+)", text)[1]), len(names)
        for i, name in enumerate(names):
            result, symbol = f"r + {i} * N", re.search(rf"\w+_accumulator_{name}\b", text)
            if symbol and f"#define fe_{name}(" not in text:
                wrappers += THROUGH_ACCUMULATOR.format(name=name, symbol=symbol[0], last=self.words - 1)
                calls.append(f"through_{name}({result}, a, b, FIELD_SIZE);")
            elif name == "invert":
                calls += [f"copy({result}, a, N);", f"fe_invert({result});"]
            else:
                calls.append(f"fe_{name}({result}, a{', b' * (name in BINARY)});")
        source.with_name("field.c").write_text(
            FIELD.format(source=source.name, wrappers=wrappers, calls=" ".join(calls))
        )
        self.firmware = Firmware(source.parent, "field", ("field.c",), REFERENCES[target])

    def results(self, a, b):
        size = 4 * self.words
        output = self.firmware.run(a.to_bytes(size, "little"), b.to_bytes(size, "little"), self.count * size).output
        return [int.from_bytes(output[i : i + size], "little") for i in range(0, len(output), size)]
