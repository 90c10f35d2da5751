// Khronos' grammar, as tables that utils/grammar/generate.py writes. Vendors' instructions are not in them.
#ifndef CLCSPV_GRAMMAR_H
#define CLCSPV_GRAMMAR_H

#include "spirv/newer.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/OpenCL.std.h>
#include <spirv/unified1/spirv.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The parts of a module, in their order.
enum section {
    SECTION_CAPABILITIES,
    SECTION_EXTENSIONS,
    SECTION_IMPORTS,
    SECTION_MEMORY_MODEL,
    SECTION_ENTRY_POINTS,
    SECTION_MODES,
    SECTION_SOURCE,
    SECTION_NAMES,
    SECTION_PROCESSES,
    SECTION_DECORATIONS,
    SECTION_GLOBALS,
    SECTION_FUNCTIONS,
    SECTION_COUNT
};

// `operands` has a letter for each operand after the result, followed by ? or * if it is optional or repeats:
//   i  an id                 l  a literal word           s  a string
//   m  a memory access       g  image operands           x  words that hold no id of interest, to the end
//   c  a switch case         p  an id and a literal      o  an opcode and its operands
//   e  an extended instruction's number and its operands
struct grammar_instruction {
    const char *name;
    const char *operands;
    uint16_t opcode;
    uint16_t capability; // the one that it needs, or NO_CAPABILITY if it needs none or has a choice
    uint8_t section;
    bool has_type, has_result, is_type;
};

enum { NO_CAPABILITY = 0xffff };

struct grammar {
    const struct grammar_instruction *instructions;
    const uint16_t *by_opcode; // an index into `instructions` plus one, or zero
    uint32_t count, opcode_limit;
};

extern const struct grammar core_grammar;
extern const struct grammar opencl_grammar;
extern const struct grammar glsl_grammar;
extern const struct grammar debug_grammar;        // the set DebugInfo
extern const struct grammar opencl_debug_grammar; // the set OpenCL.DebugInfo.100

// NULL if the grammar has no such instruction.
static inline const struct grammar_instruction *grammar_find(const struct grammar *g, uint32_t opcode)
{
    return opcode < g->opcode_limit && g->by_opcode[opcode] ? &g->instructions[g->by_opcode[opcode] - 1] : NULL;
}

const struct grammar_instruction *grammar_find_name(const struct grammar *g, const char *name, size_t length);

#endif
