"""Small modules and libraries, written as SPIR-V assembly."""

from linking import assemble

TYPES = """
%void = OpTypeVoid
%float = OpTypeFloat 32
%uint = OpTypeInt 32 0
%float_pointer = OpTypePointer CrossWorkgroup %float
%unary = OpTypeFunction %float %float
"""


def kernel_text(body, capabilities="", modes="", annotations="", declarations="", bits=64):
    """A kernel with the float %x, loaded from %p, to which the body's %y is stored."""
    return f"""
        OpCapability Addresses
        OpCapability Kernel
        {capabilities}
        %std = OpExtInstImport "OpenCL.std"
        OpMemoryModel Physical{bits} OpenCL
        OpEntryPoint Kernel %k "k"
        {modes}
        {annotations}
        {TYPES}
        %kernel_type = OpTypeFunction %void %float_pointer
        {declarations}
        %k = OpFunction %void None %kernel_type
        %p = OpFunctionParameter %float_pointer
        %entry = OpLabel
        %x = OpLoad %float %p
        {body}
        OpStore %p %y
        OpReturn
        OpFunctionEnd
    """


def kernel(body, version="1.0", **parts):
    return assemble(kernel_text(body, **parts), version)


def calling(name, **parts):
    return kernel(f"%y = OpExtInst %float %std {name} %x", **parts)


def swapped(module):
    """The module in the other byte order."""
    return b"".join(module[at : at + 4][::-1] for at in range(0, len(module), 4))


def library(folder, bodies, native="", annotations="", declarations=""):
    """A target in `folder` whose float builtins have these bodies, from %NAME_x to %NAME_y."""
    symbols = {name: f"_Z{len(name) + 6}__clc_{name}f" for name in bodies}
    exports = "\n".join(f'OpDecorate %{name} LinkageAttributes "{symbols[name]}" Export' for name in bodies)
    functions = "".join(
        f"""
        %{name} = OpFunction %float Inline %unary
        %{name}_x = OpFunctionParameter %float
        %{name}_entry = OpLabel
        {body}
        OpReturnValue %{name}_y
        OpFunctionEnd"""
        for name, body in bodies.items()
    )
    text = f"""
        OpCapability Addresses
        OpCapability Kernel
        OpCapability Linkage
        OpCapability Int64
        OpCapability Float64
        %std = OpExtInstImport "OpenCL.std"
        OpMemoryModel Physical64 OpenCL
        OpSourceExtension "clcspv.target=sample"
        OpSourceExtension "clcspv.native={native}"
        {exports}
        {annotations}
        {TYPES}
        {declarations}
        {functions}
    """
    (folder / "spirv64.spv").write_bytes(assemble(text))
    return folder
