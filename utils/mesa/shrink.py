"""Two savings that suit Mesa but not every driver. It reads the whole file at each start."""

from collections import Counter

from utils.library.spirv import Instruction, Module


def construct_vectors(module: Module) -> None:
    """Replace a chain of insertions that fills a whole vector, lane by lane, with one instruction."""
    lanes = {row.operands[0]: row.operands[2] for row in module.named("OpTypeVector")}
    # A literal that looks like an id only makes the count too high, which is safe.
    mentions = Counter(word for row in module.instructions for word in row.operands)
    chains: dict[int, list[Instruction]] = {}
    dropped: set[int] = set()
    for row in module.named("OpCompositeInsert"):
        vector, result, _, into, lane = row.operands[:5]
        chain = chains.pop(into, []) if lane and mentions[into] == 2 else []
        if len(chain) == lane:
            chains[result] = chain = [*chain, row]
            if len(chain) == lanes.get(vector):
                dropped.update(id(earlier) for earlier in chain[:-1])
                row.name, row.operands = "OpCompositeConstruct", [vector, result, *(link.operands[2] for link in chain)]
                del chains[result]
    module.instructions = [row for row in module.instructions if id(row) not in dropped]


def forwarded_to(body: list[Instruction]) -> int | None:
    """The function to which this one only passes its parameters."""
    parameters = [row.operands[1] for row in body if row.name == "OpFunctionParameter"]
    rest = body[1 + len(parameters) :]
    if [row.name for row in rest] != ["OpLabel", "OpFunctionCall", "OpReturnValue", "OpFunctionEnd"]:
        return None
    call = rest[1].operands
    return call[2] if call[3:] == parameters and rest[2].operands == [call[1]] else None


def drop_forwarders(module: Module) -> None:
    """Give a vector export's name to the helper that does all its work.

    A scalar one keeps its forwarder: rusticl 25 inlines an export only if it is short, but a helper if it is marked so.
    """
    vectors = {row.operands[0] for row in module.named("OpTypeVector")}
    functions = module.functions()
    exports = module.linkage("Export")
    heirs: dict[int, int] = {}
    taken: set[int] = set()
    for export in exports:
        helper = forwarded_to(functions[export])
        if helper and functions[export][0].operands[0] in vectors and helper not in taken and helper not in exports:
            heirs[export] = helper
            taken.add(helper)
    dropped = {id(row) for export in heirs for row in functions[export]}
    dropped |= {id(row) for row in module.named("OpName") if row.operands[0] in taken}
    module.instructions = [row for row in module.instructions if id(row) not in dropped]
    for row in module.named("OpName") + module.named("OpDecorate"):
        row.operands[0] = heirs.get(row.operands[0], row.operands[0])
