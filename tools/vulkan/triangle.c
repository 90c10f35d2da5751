// The build needs no compiler for shaders, so this is written in SPIR-V:
//
//     gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1);
#include "spirv/module.h"
#include "vulkan/draw.h"

// clang-format off
enum {
    MAIN = 1, VERTEX_INDEX, POSITION, VOID, SIGNATURE, BOOL, INT, FLOAT, VEC4, INPUT, OUTPUT, SECOND, THIRD, ZERO, ONE,
    MINUS_ONE, THREE, BLOCK, INDEX, IS_SECOND, IS_THIRD, X, Y, CORNER, BOUND
};
// clang-format on

#define OP(name, ...) (sizeof(uint32_t[]){0, __VA_ARGS__} / 4) << SpvWordCountShift | SpvOp##name, __VA_ARGS__
#define BARE(name) 1 << SpvWordCountShift | SpvOp##name

static const uint32_t words[] = {
    SpvMagicNumber,
    SPIRV_VERSION(1, 0),
    0,
    BOUND,
    0,
    OP(Capability, SpvCapabilityShader),
    OP(MemoryModel, SpvAddressingModelLogical, SpvMemoryModelGLSL450),
    OP(EntryPoint, SpvExecutionModelVertex, MAIN, 'm' | 'a' << 8 | 'i' << 16 | 'n' << 24, 0, VERTEX_INDEX, POSITION),
    OP(Decorate, VERTEX_INDEX, SpvDecorationBuiltIn, SpvBuiltInVertexIndex),
    OP(Decorate, POSITION, SpvDecorationBuiltIn, SpvBuiltInPosition),
    OP(TypeVoid, VOID),
    OP(TypeFunction, SIGNATURE, VOID),
    OP(TypeBool, BOOL),
    OP(TypeInt, INT, 32, 1),
    OP(TypeFloat, FLOAT, 32),
    OP(TypeVector, VEC4, FLOAT, 4),
    OP(TypePointer, INPUT, SpvStorageClassInput, INT),
    OP(TypePointer, OUTPUT, SpvStorageClassOutput, VEC4),
    OP(Variable, INPUT, VERTEX_INDEX, SpvStorageClassInput),
    OP(Variable, OUTPUT, POSITION, SpvStorageClassOutput),
    OP(Constant, INT, SECOND, 1),
    OP(Constant, INT, THIRD, 2),
    OP(Constant, FLOAT, ZERO, 0),
    OP(Constant, FLOAT, ONE, 0x3f800000),
    OP(Constant, FLOAT, MINUS_ONE, 0xbf800000),
    OP(Constant, FLOAT, THREE, 0x40400000),
    OP(Function, VOID, MAIN, SpvFunctionControlMaskNone, SIGNATURE),
    OP(Label, BLOCK),
    OP(Load, INT, INDEX, VERTEX_INDEX),
    OP(IEqual, BOOL, IS_SECOND, INDEX, SECOND),
    OP(IEqual, BOOL, IS_THIRD, INDEX, THIRD),
    OP(Select, FLOAT, X, IS_SECOND, THREE, MINUS_ONE),
    OP(Select, FLOAT, Y, IS_THIRD, THREE, MINUS_ONE),
    OP(CompositeConstruct, VEC4, CORNER, X, Y, ZERO, ONE),
    OP(Store, POSITION, CORNER),
    BARE(Return),
    BARE(FunctionEnd),
};

const VkShaderModuleCreateInfo triangle_shader = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = sizeof words,
                                                  .pCode = words};
