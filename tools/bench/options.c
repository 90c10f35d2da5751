#include "bench/options.h"
#include "bench/host.h"
#include "measure/cuda_device.h"
#include "measure/flags.h"
#include "measure/vulkan_device.h"

#include <string.h>
#include <unistd.h>

static const char help[] =
    "Usage: clcspv-bench [OPTION]... [FUNCTION|GROUP]...\n"
    "Times a target's builtins beside a peer's, interleaved. A ratio is our time over the peer's.\n"
    "Groups: math, common, geometric, half, native, and core (the default) for the 40 by which speed is judged.\n"
    "The group rounded has those that --correctly-rounded changes.\n"
    "\n"
    "  --target NAME|FILE   the library to time (default cpu), or 'device' for the device's own builtins\n"
    "  --beside PEER        device (the default), another target, 'full' for the full-precision function of a\n"
    "                       half_, native_ or fast_ one, 'libm' for the host's C library, or 'none'\n"
    "                       Either side may be host:FILE, a shared library with such as exp_float8(y, a, b, count)\n"
    "  --form LIST          such as float,float4,double4,half (default float,float8)\n"
    "  --arguments KIND     ordinary (the default), huge or special\n"
    "  --build-time         time linking, the driver's build and the first launch instead\n"
    "  --keep-native        leave the function under test native if the target does\n" SWITCHES_HELP
    "  --source             call the device's own builtins from OpenCL C, not from SPIR-V\n"
    "  --loop               the same, repeating the call in a loop inside the kernel\n"
    "  --rounds N           default 9\n"
    "  --all-units          use the whole device, not one compute unit\n"
    "  --device TEXT        the first device with TEXT in its or its platform's name\n"
    "  --device vulkan[:TEXT]  the same among Vulkan's devices, which run compute shaders\n"
    "  --device cuda[:DIR]  NVIDIA's driver, keeping PTX in DIR; ptx:DIR only writes it, and needs no GPU\n" HEADER_HELP
    "  --build-options TEXT passed to the driver\n"
    "  --json\n";

static void read_forms(struct request *request, const char *list)
{
    char choices[256] = "";
    request->form_count = 0;
    for (struct form form = {find_builtin("exp"), HALF, 1, PRIVATE}; form.type < TYPE_COUNT; form.type++) {
        for (form.width = 1; form.width <= 16; form.width++) {
            char name[NAME_SIZE];
            if (!has_width(form.builtin, form.width))
                continue;
            type_name(name, &form, 'r');
            append(choices, sizeof choices, "%s%s", *choices ? "," : "", name);
            if (listed(list, name))
                request->forms[request->form_count++] = form;
        }
    }
    check_list("form", list, choices);
}

static void choose_subjects(struct request *request, struct subject common, const char *target)
{
    struct bench *bench = &request->bench;
    bench->beside_full = !strcmp(request->beside, "full");
    bench->alone = !strcmp(request->beside, "none");
    bool has_own_name = !bench->beside_full && !bench->alone;
    const char *names[SIDES] = {target, has_own_name ? request->beside : target};
    for (int i = 0; i < SIDES; i++) {
        bench->subjects[i] = common;
        bench->subjects[i].header &= i == OURS;
        bool is_host = names_host(names[i]);
        bench->hosts[i] = is_host ? names[i] : NULL;
        if (is_host && bench->build_time)
            die_usage("--build-time does not go with %s %s", i == OURS ? "--target" : "--beside", names[i]);
        if (!strcmp(names[i], "device") || is_host)
            continue;
        if (common.looping && !names_cuda(request->device))
            die_usage("--loop is only for the device's own builtins, on both sides");
        bench->subjects[i].target = names[i];
        bench->subjects[i].source = false;
    }
}

void read_options(struct request *request, int argc, char **argv)
{
    static char core[] = "core";
    static char *const default_names[] = {core};
    struct subject common = {.options = ""};
    const char *target = "cpu";
    const char *forms = NULL;
    const char *arguments = "ordinary";
    uint64_t rounds = 9;
    bool keep_native = false;
    request->beside = "device";
    const struct flag flags[] = {
        {"target", .text = &target},
        {"beside", .text = &request->beside},
        {"form", .text = &forms},
        {"arguments", .text = &arguments, .one_of = "ordinary,huge,special"},
        {"build-time", .on = &request->bench.build_time},
        {"keep-native", .on = &keep_native},
        {"source", .on = &common.source},
        {"header", .on = &common.header},
        {"loop", .on = &common.looping},
        {"rounds", .count = &rounds, .least = 1, .most = MAX_ROUNDS},
        {"all-units", .on = &request->all_units},
        {"device", .text = &request->device, .may_be_empty = true},
        {"build-options", .text = &common.options, .may_be_empty = true},
        {"json", .on = &request->json},
        EACH_SWITCH(SWITCH_ROWS){0},
    };
    for (const char *name; (name = read_flag(argc, argv, flags, help));)
        take_switch(&common, name);
    request->bench.rounds = (int)rounds;
    if (strcmp(arguments, "ordinary") != 0)
        request->bench.arguments = strcmp(arguments, "huge") == 0 ? HUGE_ARGUMENTS : SPECIAL_ARGUMENTS;
    common.software = !keep_native;
    common.source |= common.looping;

    // Without a loop in the kernel, a GPU would be timed on its memory.
    bool cuda = names_cuda(request->device);
    bool vulkan = names_vulkan(request->device);
    if ((cuda || vulkan) && request->bench.build_time)
        die_usage("--build-time needs an OpenCL device");
    common.looping |= cuda;
    const char *usual_forms = cuda ? "float,double" : vulkan ? "float,float4" : "float,float8";
    read_forms(request, forms ? forms : usual_forms);
    choose_subjects(request, common, target);
    request->names = optind < argc ? argv + optind : default_names;
    request->name_count = optind < argc ? argc - optind : 1;
    check_selection(request->names, request->name_count);
}
