"""Turn the linked exports into a file that Mesa can load.

Usage: finish GRAMMAR SPIRV-VAL INPUT OUTPUT
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from utils.library.exporting import CAPABILITIES
from utils.library.spirv import Grammar, Instruction, Module, decode_string, encode_string
from utils.mesa.symbols import LOWERED_BY_MESA

HOOK = re.compile(r"runtime_has_hw_fma32|fp\d\d_subnormals_supported|denormals_are_zero_fp\d\d")
ARITHMETIC = ("OpFAdd", "OpFSub", "OpFMul", "OpFNegate", "OpFOrd", "OpFUnord")
BOUND = 3
"""The header word that is above every id."""
GROUP_SIZE = 60000
"""An instruction has fewer than 65,536 words."""


def function_names(module: Module) -> dict[int, str]:
    return {row.operands[0]: decode_string(row.operands[1:]) for row in module.named("OpName")}


def name_hooks(module: Module) -> None:
    """Take the linker's prefix off them, since Mesa finds a function by its OpName."""
    for row in module.named("OpName"):
        if hook := HOOK.search(decode_string(row.operands[1:])):
            row.operands[1:] = encode_string(f"__clc_{hook[0]}")


def inline_everything(module: Module) -> None:
    """DontInline only kept the library's own compiler from copying code. A real call costs much in Mesa."""
    for row in module.named("OpFunction"):
        row.operands[2] = module.grammar.value("FunctionControl", "Inline")


def group_arithmetic(module: Module) -> int:
    """Put all floating-point arithmetic and comparisons in a decoration group, which costs one word for each."""
    ids = [row.operands[1] for row in module.instructions if row.name.startswith(ARITHMETIC)]
    group = module.header[BOUND]
    module.header[BOUND] += 1
    at = next(index for index, row in enumerate(module.instructions) if row.name.startswith("OpType"))
    module.instructions[at:at] = [
        Instruction("OpDecorationGroup", [group]),
        *(Instruction("OpGroupDecorate", [group, *ids[i : i + GROUP_SIZE]]) for i in range(0, len(ids), GROUP_SIZE)),
    ]
    return group


def decorate_group(module: Module, group: int, decoration: str, *operands: int) -> None:
    at = module.instructions.index(Instruction("OpDecorationGroup", [group]))
    words = [group, module.grammar.value("Decoration", decoration), *operands]
    module.instructions.insert(at, Instruction("OpDecorate", words))


def faults(module: Module) -> Iterator[str]:
    names = function_names(module)
    if len({names[function] for function in module.functions() if function in names}) < len(module.functions()):
        yield "a function lacks a name of its own"
    used = {module.grammar.extended_names[row.operands[3]] for row in module.named("OpExtInst")}
    for name in sorted(used - LOWERED_BY_MESA - {"native_rsqrt"}):
        yield f"it uses {name}, for which Mesa would call the library itself"
    if module.named("OpGroupAsyncCopy"):
        yield "it uses OpGroupAsyncCopy, for which Mesa would call the library itself"
    known = {module.grammar.value("Capability", name) for name in CAPABILITIES.split()}
    if module.named("OpExtension") or any(row.operands[0] not in known for row in module.named("OpCapability")):
        yield "it needs an extension or a capability that Mesa is not known to accept"


def main() -> int:
    grammar, spirv_val, source, output = sys.argv[1:]
    module = Module(Path(source).read_bytes(), Grammar(Path(grammar)))
    name_hooks(module)
    inline_everything(module)

    # A library has no entry point to carry ContractionOff. Newer Mesa honours the first decoration. Mesa 22.3 knows
    # only the second, which SPIR-V allows only in shaders, so the module is validated without it.
    exact = group_arithmetic(module)
    decorate_group(module, exact, "FPFastMathMode", module.grammar.value("FPFastMathMode", "None"))
    found = list(faults(module))
    if subprocess.run([spirv_val, "--target-env", "spv1.0", "-"], input=module.to_bytes()).returncode:
        found.append("it does not pass spirv-val")
    decorate_group(module, exact, "NoContraction")

    for fault in found:
        print(f"{output}: {fault}", file=sys.stderr)
    if found:
        return 1
    draft = Path(source).with_suffix(".finished")
    draft.write_bytes(module.to_bytes())
    draft.replace(output)
    return 0


if __name__ == "__main__":
    sys.exit(main())
