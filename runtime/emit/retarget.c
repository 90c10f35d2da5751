// Rewrites SPIR's LLVM IR for a machine, line by line: calling conventions, address spaces, the stack and local
// arguments.
//
// It edits the IR as text, which otherwise only toolchain/disguise.c does, to rename functions. None of LLVM's tools
// changes a calling convention or renumbers an address space. Nor can it be done in SPIR-V, since the translator itself
// chooses both. That leaves LLVM's libraries, whose interface changes with each version.
#include "emit/machines.h"
#include "emit/scan.h"

#include <stdlib.h>
#include <string.h>

#define LOCAL_POINTER "ptr addrspace(3) "
#define SHARED "@__clc_shared"

struct rewrite {
    const struct machine *machine;
    FILE *out;
    const char *kernel; // the head of one whose first label comes next
    bool uses_shared;
};

// Copies text, in the machine's words.
static void put(struct rewrite *r, const char *at, const char *end)
{
    const char *const words[][2] = {
        {" spir_func ", " "}, {"spir_kernel ", r->machine->kernel_convention}, {"@clcspv.", "@llvm."}};
    for (const char *start = at; at < end;) {
        const char *next = step(at);
        const char *replacement = NULL;
        for (size_t i = 0; i < COUNT_OF(words); i++) {
            if (starts_with(at, words[i][0]) && (*at != 's' || (at > start && at[-1] == ' '))) {
                next = at + strlen(words[i][0]);
                replacement = words[i][1];
            }
        }
        char *close = NULL;
        unsigned long space = starts_with(at, " addrspace(") ? strtoul(strchr(at, '(') + 1, &close, 10) : SPIR_SPACES;
        if (space < SPIR_SPACES) {
            next = close + 1;
            if (r->machine->spaces[space])
                fprintf(r->out, " addrspace(%u)", r->machine->spaces[space]);
        } else if (replacement) {
            fputs(replacement, r->out);
        } else {
            fwrite(at, 1, (size_t)(next - at), r->out);
        }
        at = next;
    }
}

static void put_rest(struct rewrite *r, const char *at)
{
    put(r, at, at + strlen(at));
}

// Finds the next local parameter of a kernel's head, with its name in [*name, *end).
static const char *next_local(const char *head, const char **name, const char **end)
{
    const char *type = find(head, LOCAL_POINTER);
    *name = type ? find(type, "%") : NULL;
    if (!*name)
        return NULL;
    for (*end = *name; **end && **end != ',' && **end != ')';)
        *end = step(*end);
    return type;
}

static void put_kernel_head(struct rewrite *r, const char *head)
{
    const char *name = NULL;
    const char *end = NULL;
    r->kernel = head;
    for (const char *type; (type = next_local(head, &name, &end)); head = end) {
        put(r, head, type);
        fprintf(r->out, "i64 %%clcspv.offset.%td", name - r->kernel);
    }
    put_rest(r, head);
}

static void put_local_pointers(struct rewrite *r)
{
    const char *name = NULL;
    for (const char *end = r->kernel; next_local(end, &name, &end); r->uses_shared = true)
        fprintf(r->out, "\n  %.*s = getelementptr i8, " LOCAL_POINTER SHARED ", i64 %%clcspv.offset.%td",
                (int)(end - name), name, name - r->kernel);
    r->kernel = NULL;
}

// A variable lies in the stack's space, and the code goes on using a flat pointer to it.
static void put_variable(struct rewrite *r, const char *line, const char *equals)
{
    long unique = ftell(r->out);
    const char *metadata = find(equals, ", !");
    fprintf(r->out, "  %%clcspv.stack.%ld", unique);
    put(r, equals, metadata ? metadata : equals + strlen(equals));
    fprintf(r->out, ", addrspace(%u)\n%.*s = addrspacecast ptr addrspace(%u) %%clcspv.stack.%ld to ptr",
            r->machine->stack_space, (int)(equals - line), line, r->machine->stack_space, unique);
}

// Whether a cast is between private and generic, which are one space now.
static bool is_idle_cast(const char *cast)
{
    return !find(cast, "addrspace(1)") && !find(cast, "addrspace(2)") && !find(cast, "addrspace(3)");
}

// A library's test across lanes is kept from inlining, in its head and in each call, for the linker to find it. With no
// linker to replace it, it is just its operand.
static void put_inlined(struct rewrite *r, const char *line, const char *attributes)
{
    put(r, line, attributes);
    fprintf(r->out, " alwaysinline nounwind%s", attributes + 2 + strspn(attributes + 2, "0123456789"));
}

// Any function may hold a barrier, which must not be copied into the two sides of a branch. The optimiser takes the
// attribute from those that hold none.
static void put_convergent(struct rewrite *r, const char *line, const char *attributes)
{
    put(r, line, attributes);
    fputs(" convergent", r->out);
    put_rest(r, attributes);
}

static void put_line(struct rewrite *r, const char *line)
{
    const char *variable = r->machine->stack_space ? find(line, " = alloca ") : NULL;
    const char *cast = find(line, " = addrspacecast ");
    const char *any_lane = find(line, "@_Z14__clc_any_laneb(") ? find(line, " #") : NULL;
    const char *function = starts_with(line, "define ") ? find(line, " #") : NULL;
    if (r->kernel) {
        put_rest(r, line);
        put_local_pointers(r);
    } else if (r->machine->local_offsets && starts_with(line, "define spir_kernel ")) {
        put_kernel_head(r, line);
    } else if (any_lane) {
        put_inlined(r, line, any_lane);
    } else if (function) {
        put_convergent(r, line, function);
    } else if (variable) {
        put_variable(r, line, variable);
    } else if (cast && !r->machine->spaces[SPIR_GENERIC] && is_idle_cast(cast)) {
        fprintf(r->out, "%.*s = bitcast", (int)(cast - line), line);
        put_rest(r, cast + strlen(" = addrspacecast"));
    } else if (starts_with(line, "target triple")) {
        if (r->machine->triple)
            fprintf(r->out, "target triple = \"%s\"", r->machine->triple);
    } else if (!starts_with(line, "target datalayout")) {
        put_rest(r, line);
    }
    fputc('\n', r->out);
}

bool retarget(const struct machine *machine, char *text, struct bytes *output)
{
    *output = (struct bytes){0};
    struct rewrite r = {.machine = machine, .out = open_memstream(&output->data, &output->size)};
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line && r.out; line = strtok_r(NULL, "\n", &rest))
        if (*line != ';')
            put_line(&r, line);
    if (r.uses_shared)
        fputs(SHARED " = external addrspace(3) global [0 x i8], align 128\n", r.out);
    return r.out && fclose(r.out) == 0;
}
