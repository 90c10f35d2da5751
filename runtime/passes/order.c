// The passes of a link, in their order. Each reads what the one before it wrote, copied library code included.
#include "passes/order.h"

struct progress {
    struct context *c;
    const struct link_inputs *inputs;
    struct module module;
    struct words output; // of the last pass that ran
};

static void run(struct progress *p, link_pass *pass)
{
    if (p->output.items)
        module_read_words(p->c, &p->module, p->output);
    struct editor e;
    editor_open(&e, p->c, &p->module);
    pass(&e, p->inputs);
    p->output = write_module(&e);
}

#define RUN_IF(condition, name)                                                                                        \
    do {                                                                                                               \
        link_pass name;                                                                                                \
        if (condition)                                                                                                 \
            run(&p, name);                                                                                             \
    } while (0)

struct words link_module(struct context *c, const struct link_inputs *inputs, const struct module *m)
{
    struct link_inputs own = *inputs;
    own.had_long = module_has_capability(m, SpvCapabilityInt64) || module_has_capability(m, SpvCapabilityInt64Atomics);
    struct progress p = {c, &own, .module = *m};
    RUN_IF(is_strict(inputs->options), make_arithmetic_strict);
    RUN_IF(true, link_builtins);
    RUN_IF(inputs->options->link.soft_double, expand_double_algebra);
    RUN_IF(inputs->options->link.soft_double && !inputs->options->is_for_text, roll_double_arithmetic);
    RUN_IF(inputs->options->link.soft_double, soften_doubles);
    RUN_IF(m->is_shader, structure_builtins);
    RUN_IF(m->is_shader || module_has_capability(m, CAPABILITY_FLOAT_CONTROLS_2), keep_builtins_exact);
    RUN_IF(inputs->options->image_arguments && !m->is_shader, add_image_arguments);
    RUN_IF(inputs->options->has_device, check_against_device);
    RUN_IF(inputs->options->outlines, outline_long_builtins);
    RUN_IF(inputs->options->calls_intrinsics, call_llvm_intrinsics);
    RUN_IF(inputs->options->hides_names, hide_own_names);
    return p.output;
}
