// clBuildProgram, clCompileProgram and clLinkProgram. Each finishes before it returns, and then calls its callback.
//
// The work is done on builds of the call's own, with no lock held, and these then take the place of the program's.
#include "layer/layer.h"

#include <stdlib.h>
#include <string.h>

enum step { BUILD, COMPILE, LINK };

static const cl_int failures[] = {CL_BUILD_PROGRAM_FAILURE, CL_COMPILE_PROGRAM_FAILURE, CL_LINK_PROGRAM_FAILURE};
static const cl_int bad_options[] = {CL_INVALID_BUILD_OPTIONS, CL_INVALID_COMPILER_OPTIONS, CL_INVALID_LINKER_OPTIONS};

struct call {
    enum step step;
    struct program *program;
    const char *text; // of the options
    struct build_options options;
    struct build *builds;
    cl_uint count;
    clcspv_log log; // for every device
    cl_int status;  // a failure other than that of a build
};

static bool is_consistent(cl_uint count, const void *list, program_callback notify, const void *data)
{
    return !count == !list && (notify || !data);
}

// Takes what the program already has for the device.
static cl_int begin_build(const struct call *call, const struct build *old, struct build *build)
{
    const struct program *program = call->program;
    *build = (struct build){old->device, CL_BUILD_IN_PROGRESS, .flags = call->options.flags,
                            .language = call->options.language};
    build->options = strdup(call->text ? call->text : "");
    bool copied = build->options;
    if (call->log.length)
        log_add_text(&build->log, call->log.text);
    if (program->origin == FROM_IL)
        copied &= copy_bytes(&build->module, program->specialised.data, program->specialised.size);
    if (program->origin == FROM_BINARY) {
        build->flags |= old->flags;
        build->language = old->language;
        build->type = old->type;
        copied &= copy_bytes(&build->module, old->module.data, old->module.size);
        if (build->flags == old->flags)
            copied &= copy_bytes(&build->native, old->native.data, old->native.size);
    }
    return copied ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

static cl_int choose_builds(struct call *call, cl_uint count, const cl_device_id *devices)
{
    struct program *program = call->program;
    for (cl_uint i = 0; i < count; i++)
        if (!find_build(program, devices[i]))
            return CL_INVALID_DEVICE;
    if (program->building || program->kernel_count)
        return CL_INVALID_OPERATION;
    call->builds = calloc(program->device_count, sizeof *call->builds);
    cl_int status = call->builds ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    for (struct build *old = program->builds; status == CL_SUCCESS && old < program->builds + program->device_count;
         old++) {
        bool chosen = !count;
        for (cl_uint i = 0; i < count; i++)
            chosen |= find_build(program, devices[i]) == old;
        if (chosen)
            status = begin_build(call, old, &call->builds[call->count++]);
    }
    return status;
}

static void release_call(struct call *call)
{
    for (cl_uint i = 0; i < call->count; i++)
        clear_build(&call->builds[i]);
    free(call->builds);
    free(call->log.text);
    release_build_options(&call->options);
}

// After a failure the program is as it was. Bad options are no such failure, since they have a log: they set `status`.
static cl_int begin_call(struct call *call, cl_uint count, const cl_device_id *devices)
{
    struct program *program = call->program;
    call->status = read_build_options(call->text, call->step == LINK, &call->options, &call->log);
    pthread_mutex_lock(&program->lock);
    cl_int status = choose_builds(call, count, devices);
    program->building |= status == CL_SUCCESS;
    for (cl_uint i = 0; status == CL_SUCCESS && i < call->count; i++)
        find_build(program, call->builds[i].device)->status = CL_BUILD_IN_PROGRESS;
    pthread_mutex_unlock(&program->lock);
    if (status == CL_SUCCESS)
        retain_program(program->shell);
    else
        release_call(call);
    return status;
}

static cl_int end_call(struct call *call, program_callback notify, void *data)
{
    struct program *program = call->program;
    cl_int status = call->status == CL_INVALID_BUILD_OPTIONS ? bad_options[call->step] : call->status;
    pthread_mutex_lock(&program->lock);
    for (struct build *build = call->builds; build < call->builds + call->count; build++) {
        if (build->status == CL_BUILD_IN_PROGRESS)
            build->status = CL_BUILD_ERROR;
        if (build->status == CL_BUILD_ERROR && status == CL_SUCCESS)
            status = failures[call->step];
        struct build *place = find_build(program, build->device);
        struct build old = *place;
        *place = *build;
        *build = old;
    }
    cl_int gathered = gather_executable(program);
    for (cl_uint i = 0; gathered != CL_SUCCESS && i < call->count; i++) {
        struct build *build = find_build(program, call->builds[i].device);
        log_add(&build->log, "the driver cannot make one program of the devices' binaries (OpenCL error %d)", gathered);
        build->status = CL_BUILD_ERROR;
        status = failures[call->step];
    }
    program->building = false;
    pthread_mutex_unlock(&program->lock);
    release_call(call);
    if (notify)
        notify(program->shell, data);
    release_program(program->shell);
    return status;
}

static void compile_sources(struct call *call, const char *headers)
{
    for (struct build *build = call->builds; build < call->builds + call->count; build++)
        if (call->program->origin == FROM_SOURCE &&
            !compile_for_device(call->program->text, &call->options, headers, build))
            build->status = CL_BUILD_ERROR;
}

static void finish_as(struct call *call, cl_program_binary_type type)
{
    for (struct build *build = call->builds; build < call->builds + call->count; build++) {
        if (build->status == CL_BUILD_IN_PROGRESS) {
            build->status = CL_BUILD_SUCCESS;
            build->type = type;
        }
    }
}

cl_int CL_API_CALL build_program(cl_program shell, cl_uint count, const cl_device_id *devices, const char *options,
                                 program_callback notify, void *data)
{
    struct program *program = find_program(shell);
    if (!program)
        return next.clBuildProgram(shell, count, devices, options, notify, data);
    if (!is_consistent(count, devices, notify, data))
        return CL_INVALID_VALUE;
    if (program->origin == FROM_LINK)
        return CL_INVALID_OPERATION;
    struct call call = {.step = BUILD, .program = program, .text = options};
    cl_int status = begin_call(&call, count, devices);
    if (status != CL_SUCCESS)
        return status;
    if (call.status == CL_SUCCESS) {
        compile_sources(&call, NULL);
        call.status = make_executables(program->context, call.builds, call.count, call.options.vendor);
    }
    if (session()->may_fall_back && program->origin != FROM_BINARY) {
        bool all_built = true;
        for (cl_uint i = 0; i < call.count; i++)
            call.builds[i].status = call.builds[i].inner ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
        fall_back(program, call.builds, call.count, options);
        for (cl_uint i = 0; i < call.count; i++)
            all_built &= call.builds[i].inner != NULL;
        call.status = all_built ? CL_SUCCESS : call.status;
    }
    return end_call(&call, notify, data);
}

static cl_int check_headers(cl_uint count, const cl_program *headers, const char **names)
{
    if (!count != !headers || !count != !names)
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < count; i++) {
        const struct program *header = find_program(headers[i]);
        if (!header || header->origin != FROM_SOURCE)
            return CL_INVALID_PROGRAM;
        if (!names[i])
            return CL_INVALID_VALUE;
    }
    return CL_SUCCESS;
}

cl_int CL_API_CALL compile_program(cl_program shell, cl_uint count, const cl_device_id *devices, const char *options,
                                   cl_uint header_count, const cl_program *headers, const char **names,
                                   program_callback notify, void *data)
{
    struct program *program = find_program(shell);
    if (!program)
        return next.clCompileProgram(shell, count, devices, options, header_count, headers, names, notify, data);
    if (!is_consistent(count, devices, notify, data))
        return CL_INVALID_VALUE;
    if (program->origin != FROM_SOURCE && program->origin != FROM_IL)
        return CL_INVALID_OPERATION;
    struct call call = {.step = COMPILE, .program = program, .text = options};
    cl_int status = program->origin == FROM_SOURCE ? check_headers(header_count, headers, names) : CL_SUCCESS;
    if (status == CL_SUCCESS)
        status = begin_call(&call, count, devices);
    if (status != CL_SUCCESS)
        return status;
    bool embeds = header_count && program->origin == FROM_SOURCE;
    char *folder =
        embeds && call.status == CL_SUCCESS ? write_headers(header_count, headers, names, &call.builds->log) : NULL;
    if (call.status == CL_SUCCESS && (folder || !embeds)) {
        compile_sources(&call, folder);
        finish_as(&call, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    }
    remove_headers(folder);
    return end_call(&call, notify, data);
}

// Copies the inputs' modules for a device. Returns how many have one that can be linked.
static cl_uint gather_inputs(struct build *build, cl_uint count, const cl_program *inputs, clcspv_input *modules)
{
    cl_uint found = 0;
    const unsigned leave = RELAXED_MATH | FLUSH_SUBNORMALS | TAKES_LINK_OPTIONS;
    unsigned given = build->flags & leave;
    unsigned allowed = RELAXED_MATH | FLUSH_SUBNORMALS | given;
    for (cl_uint i = 0; i < count; i++) {
        struct program *program = find_program(inputs[i]);
        pthread_mutex_lock(&program->lock);
        const struct build *input = find_build(program, build->device);
        struct bytes copy;
        if (input && !program->building &&
            input->type & (CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT | CL_PROGRAM_BINARY_TYPE_LIBRARY) &&
            copy_bytes(&copy, input->module.data, input->module.size)) {
            modules[found++] = (clcspv_input){copy.data, copy.size, NULL};
            // Cheaper code must be allowed by every part; the other options ask for more, and one part is enough.
            bool is_open = input->type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT || input->flags & TAKES_LINK_OPTIONS;
            allowed &= input->flags | (is_open ? given : 0);
            build->flags |= input->flags & (ROUNDED_DIVISION | UNIFORM_GROUPS);
            build->language = input->language > build->language ? input->language : build->language;
        }
        pthread_mutex_unlock(&program->lock);
    }
    build->flags = (build->flags & ~leave) | allowed;
    return found;
}

// A device for which no input is compiled is passed over.
static cl_int join_inputs(struct call *call, cl_uint count, const cl_program *inputs)
{
    clcspv_input *modules = calloc(count, sizeof *modules);
    cl_int status = modules ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    bool any = false;
    for (struct build *build = call->builds; status == CL_SUCCESS && build < call->builds + call->count; build++) {
        cl_uint found = gather_inputs(build, count, inputs, modules);
        uint32_t *words = NULL;
        any |= found != 0;
        if (!found)
            build->status = CL_BUILD_NONE;
        else if (found < count)
            status = CL_INVALID_OPERATION;
        else if (clcspv_join(modules, count, call->options.create_library ? CLCSPV_JOIN_CREATE_LIBRARY : 0, &words,
                             &build->module.size, &build->log) != CLCSPV_OK)
            build->status = CL_BUILD_ERROR;
        build->module.data = (char *)words;
        while (found)
            free((void *)modules[--found].data);
    }
    free(modules);
    return any || status != CL_SUCCESS ? status : CL_INVALID_OPERATION;
}

// `ours` says how many of the inputs are the layer's.
static cl_int check_inputs(cl_uint count, const cl_program *inputs, cl_uint *ours)
{
    if (!count || !inputs)
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < count; i++) {
        if (!inputs[i])
            return CL_INVALID_PROGRAM;
        *ours += find_program(inputs[i]) != NULL;
    }
    if (!*ours || *ours == count)
        return CL_SUCCESS;
    warn("clLinkProgram cannot link a binary that was made without the layer with a program that was made with it");
    return CL_INVALID_OPERATION;
}

cl_program CL_API_CALL link_program(cl_context context, cl_uint count, const cl_device_id *devices, const char *options,
                                    cl_uint input_count, const cl_program *inputs, program_callback notify, void *data,
                                    cl_int *status)
{
    cl_uint ours = 0;
    cl_int result =
        is_consistent(count, devices, notify, data) ? check_inputs(input_count, inputs, &ours) : CL_INVALID_VALUE;
    if (result == CL_SUCCESS && !ours)
        return next.clLinkProgram(context, count, devices, options, input_count, inputs, notify, data, status);
    struct program *program =
        result == CL_SUCCESS ? new_program(context, FROM_LINK, NULL, count, devices, &result) : NULL;
    struct call call = {.step = LINK, .program = program, .text = options};
    if (program)
        result = begin_call(&call, 0, NULL);
    if (!program || result != CL_SUCCESS)
        return finish_creation(program, result, status);

    if (call.status == CL_SUCCESS && call.options.is_beyond_linker &&
        !driver_takes_link_options(context, call.builds->device, options))
        call.status = CL_INVALID_BUILD_OPTIONS;
    if (call.status == CL_SUCCESS)
        call.status = join_inputs(&call, input_count, inputs);
    if (call.status == CL_SUCCESS && call.options.create_library)
        finish_as(&call, CL_PROGRAM_BINARY_TYPE_LIBRARY);
    else if (call.status == CL_SUCCESS)
        call.status = make_executables(context, call.builds, call.count, call.options.vendor);
    // A link that could begin gives its program, whose log says why it failed.
    bool began = call.status == CL_SUCCESS;
    cl_program shell = program->shell;
    result = end_call(&call, began ? notify : NULL, data);
    if (!began)
        return finish_creation(program, result, status);
    if (status)
        *status = result;
    return shell;
}
