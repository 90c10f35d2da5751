// clBuildProgram, clCompileProgram and clLinkProgram. Each finishes before it returns, and then calls its callback.
#include "layers/opencl/building/call.h"
#include "layers/opencl/building/units.h"
#include "layers/opencl/hooks.h"
#include "layers/opencl/trace/programs.h"

#include <stdlib.h>
#include <string.h>

static const cl_int failures[] = {CL_BUILD_PROGRAM_FAILURE, CL_COMPILE_PROGRAM_FAILURE, CL_LINK_PROGRAM_FAILURE};
static const cl_int bad_options[] = {CL_INVALID_BUILD_OPTIONS, CL_INVALID_COMPILER_OPTIONS, CL_INVALID_LINKER_OPTIONS};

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
    if (program->origin == FROM_IL) {
        copied &= copy_bytes(&build->module, program->specialised.data, program->specialised.size);
        build->identity.source = digest_of(build->module.data, build->module.size);
    }
    if (program->origin == FROM_BINARY) {
        build->flags |= old->flags;
        build->language = old->language;
        build->type = old->type;
        build->identity = old->identity;
        copied &= copy_bytes(&build->module, old->module.data, old->module.size) &&
                  copy_bytes(&build->units, old->units.data, old->units.size);
        if (build->flags == old->flags)
            copied &= copy_bytes(&build->native, old->native.data, old->native.size);
    }
    build->has_modules = build->module.size != 0;
    if (copied && call->status != CL_OUT_OF_HOST_MEMORY &&
        (program->origin != FROM_BINARY || build->flags != old->flags))
        identify_options(&build->identity, &call->options);
    return copied ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

// A program from source is one unit, once its embedded headers are known.
static void add_source(struct call *call)
{
    if (call->program->origin != FROM_SOURCE || call->status == CL_OUT_OF_HOST_MEMORY)
        return;
    FOR_BUILDS (build, call) {
        struct unit unit = {
            UNIT_SOURCE, call->program->text, {build->options, strlen(build->options)}, .headers = call->headers};
        identify_source(&build->identity, build->device, &unit);
        if (!add_unit(&build->units, &unit))
            call->status = CL_OUT_OF_HOST_MEMORY;
    }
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
    free(call->headers.data);
    release_build_options(&call->options);
}

// After a failure the program is as it was. Bad options only set `call->status`, since they need a build's log.
static cl_int begin_call(struct call *call, cl_uint count, const cl_device_id *devices)
{
    struct program *program = call->program;
    call->status = read_build_options(call->text, call->step == LINK, &call->options, &call->log);
    // An option that we do not know cannot change IL or a binary, so there the driver's word on it is enough.
    if (call->status == CL_INVALID_BUILD_OPTIONS && !call->options.is_malformed && program->origin != FROM_SOURCE &&
        driver_takes_options(program->context, program->builds->device, call->text, false)) {
        call->status = CL_SUCCESS;
        clcspv_log_clear(&call->log);
    }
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
    FOR_BUILDS (build, call) {
        if (build->status == CL_BUILD_IN_PROGRESS)
            build->status = CL_BUILD_ERROR;
        if (build->status == CL_BUILD_ERROR && status == CL_SUCCESS)
            status = failures[call->step];
        trace_build(program, build);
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
    add_source(&call);
    if (call.status != CL_OUT_OF_HOST_MEMORY)
        make_attempts(&call);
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

static cl_int CL_API_CALL compile_program(cl_program shell, cl_uint count, const cl_device_id *devices,
                                          const char *options, cl_uint header_count, const cl_program *headers,
                                          const char **names, program_callback notify, void *data)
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
    for (cl_uint i = 0; program->origin == FROM_SOURCE && i < header_count; i++) {
        const char *text = find_program(headers[i])->text.data;
        // Of two headers with one name, the first counts.
        bool is_repeated = false;
        for (cl_uint k = 0; k < i; k++)
            is_repeated |= strcmp(names[k], names[i]) == 0;
        if (is_repeated)
            continue;
        if (!append_bytes(&call.headers, names[i], strlen(names[i]) + 1) ||
            !append_bytes(&call.headers, text, strlen(text) + 1))
            call.status = CL_OUT_OF_HOST_MEMORY;
    }
    add_source(&call);
    if (call.status != CL_OUT_OF_HOST_MEMORY)
        make_attempts(&call);
    return end_call(&call, notify, data);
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
    return CL_SUCCESS;
}

static cl_program CL_API_CALL link_program(cl_context context, cl_uint count, const cl_device_id *devices,
                                           const char *options, cl_uint input_count, const cl_program *inputs,
                                           program_callback notify, void *data, cl_int *status)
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
        !driver_takes_options(context, call.builds->device, options, true))
        call.status = CL_INVALID_BUILD_OPTIONS;
    if (call.status == CL_SUCCESS)
        call.status = join_inputs(&call, input_count, inputs);
    if (call.status == CL_SUCCESS)
        make_attempts(&call);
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

void hook_building(cl_icd_dispatch *table)
{
    table->clBuildProgram = build_program;
    table->clCompileProgram = compile_program;
    table->clLinkProgram = link_program;
}
