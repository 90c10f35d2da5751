// What the OpenCL specification says of programs and kernels, a topic to a function.
#include "calls.h"

#include <pthread.h>

static size_t info_size(cl_program program, cl_program_info name)
{
    size_t size = 99;
    OK(clGetProgramInfo(program, name, 0, NULL, &size));
    return size;
}

static void check_source(const struct world *w)
{
    const char *parts[] = {"#define UNUSED 1\nignored", KERNEL};
    cl_program program = clCreateProgramWithSource(w->context, 2, parts, (size_t[]){17, 0}, NULL);
    cl_int status = 0;
    char text[256];
    REQUIRE(build_number(w->devices[0], program, CL_PROGRAM_BUILD_STATUS) == CL_BUILD_NONE);
    REQUIRE(!clCreateKernel(program, "k", &status) && status == CL_INVALID_PROGRAM_EXECUTABLE);
    REQUIRE(clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof text, text, NULL) ==
            CL_INVALID_PROGRAM_EXECUTABLE);
    int calls = 0;
    REQUIRE(clBuildProgram(program, 0, NULL, "", NULL, &calls) == CL_INVALID_VALUE);
    REQUIRE(clBuildProgram(program, 1, NULL, "", NULL, NULL) == CL_INVALID_VALUE);
    OK(clBuildProgram(program, 0, NULL, "-D A=1  -w", count_call, &calls));
    REQUIRE(calls == 1 && run(w, program) == w->ours);
    REQUIRE(strcmp(build_text(w, program, CL_PROGRAM_BUILD_OPTIONS), "-D A=1  -w") == 0);
    REQUIRE(w->by_source || !*build_text(w, program, CL_PROGRAM_BUILD_LOG));
    REQUIRE(build_number(w->devices[0], program, CL_PROGRAM_BINARY_TYPE) == CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    OK(clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof text, text, NULL));
    REQUIRE(strcmp(text, "#define UNUSED 1\n" KERNEL) == 0 && info_size(program, CL_PROGRAM_IL) == 0);
    REQUIRE(clGetProgramInfo(program, CL_PROGRAM_SOURCE, 3, text, NULL) == CL_INVALID_VALUE);
    OK(clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof text, text, NULL));
    REQUIRE(strcmp(text, "k") == 0);
}

static void check_il(const struct world *w)
{
    clCreateProgramWithILKHR_fn forms[] = {
        clCreateProgramWithIL,
        (clCreateProgramWithILKHR_fn)clGetExtensionFunctionAddressForPlatform(w->platform, "clCreateProgramWithILKHR")};
    for (int i = 0; i < 2; i++) {
        cl_int status = 0;
        REQUIRE(!forms[i](w->context, w->il.data, w->il.size - 4, &status) && status == CL_INVALID_VALUE);
        cl_program program = forms[i](w->context, w->il.data, w->il.size, NULL);
        OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
        REQUIRE(run(w, program) == w->ours && info_size(program, CL_PROGRAM_SOURCE) == 1);
        char il[4096];
        size_t size = 0;
        OK(clGetProgramInfo(program, CL_PROGRAM_IL, sizeof il, il, &size));
        REQUIRE(size == w->il.size && memcmp(il, w->il.data, size) == 0);
    }
}

static void check_constants(const struct world *w)
{
    cl_program program = clCreateProgramWithIL(w->context, w->constant.data, w->constant.size, NULL);
    float value = 42;
    REQUIRE(clSetProgramSpecializationConstant(program, 4, sizeof value, &value) == CL_INVALID_SPEC_ID);
    REQUIRE(clSetProgramSpecializationConstant(program, 3, 2, &value) == CL_INVALID_VALUE);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    REQUIRE(run(w, program) == 7);
    OK(clSetProgramSpecializationConstant(program, 3, sizeof value, &value));
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    REQUIRE(run(w, program) == 42);
}

// The source road has the driver judge options, and rusticl calls a bad one a failed build.
static bool has_other_option_errors(const struct world *w)
{
    char platform[64] = "";
    OK(clGetPlatformInfo(w->platform, CL_PLATFORM_NAME, sizeof platform, platform, NULL));
    return w->by_source || strcmp(platform, "rusticl") == 0;
}

static void check_logs(const struct world *w)
{
    cl_program program = from_source(w, "#warning careful\n" KERNEL "int f(void) { return VALUE; }");
    int calls = 0;
    REQUIRE(clBuildProgram(program, 0, NULL, NULL, count_call, &calls) == CL_BUILD_PROGRAM_FAILURE && calls == 1);
    REQUIRE(build_number(w->devices[0], program, CL_PROGRAM_BUILD_STATUS) == CL_BUILD_ERROR);
    const char *error = w->by_source ? ":3:22: " : ":3:22: error: use of undeclared identifier";
    REQUIRE(strstr(build_text(w, program, CL_PROGRAM_BUILD_LOG), error) != NULL);
    REQUIRE(clBuildProgram(program, 0, NULL, "-DVALUE=1 -Werror", NULL, NULL) == CL_BUILD_PROGRAM_FAILURE);
    // Only a compiler can judge the last two.
    const char *bad[] = {"-DVALUE=\"1", "-I", "-create-library", "@options", "--output=x", "-cl-std=CL9.9"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad - (has_other_option_errors(w) ? 2 : 0); i++)
        REQUIRE(clBuildProgram(program, 0, NULL, bad[i], NULL, NULL) == CL_INVALID_BUILD_OPTIONS);
    // The second of these comes from the cache.
    for (int i = 0; i < 2; i++) {
        OK(clBuildProgram(program, 0, NULL, "-DVALUE='a'", NULL, NULL));
        const char *log = build_text(w, program, CL_PROGRAM_BUILD_LOG);
        // rusticl 22.3 keeps no warnings.
        REQUIRE((strstr(log, "careful") || (w->by_source && !*log)) && !strstr(log, "error"));
    }
}

static void check_unresolved(const struct world *w)
{
    cl_program program = from_source(w, "void absent(void); kernel void k(void) { absent(); }");
    REQUIRE(clBuildProgram(program, 0, NULL, NULL, NULL, NULL) == CL_BUILD_PROGRAM_FAILURE);
    REQUIRE(strstr(build_text(w, program, CL_PROGRAM_BUILD_LOG), "unresolved symbol absent") != NULL);
    OK(clCompileProgram(program, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    int calls = 0;
    cl_int status = 0;
    cl_program failed = clLinkProgram(w->context, 0, NULL, NULL, 1, &program, count_call, &calls, &status);
    REQUIRE(status == CL_LINK_PROGRAM_FAILURE && calls == 1);
    REQUIRE(strstr(build_text(w, failed, CL_PROGRAM_BUILD_LOG), "unresolved symbol absent") != NULL);
}

static cl_uint references(cl_program program)
{
    cl_uint count = 0;
    OK(clGetProgramInfo(program, CL_PROGRAM_REFERENCE_COUNT, sizeof count, &count, NULL));
    return count;
}

static void check_references(const struct world *w)
{
    cl_program program = built(w, KERNEL, NULL);
    REQUIRE(references(program) == 1 && clRetainProgram(program) == CL_SUCCESS && references(program) == 2);
    OK(clReleaseProgram(program));
    cl_kernel kernel = NULL;
    cl_uint count = 0;
    OK(clCreateKernelsInProgram(program, 1, &kernel, &count));
    OK(clRetainKernel(kernel) | clReleaseKernel(kernel));
    REQUIRE(count == 1 && clBuildProgram(program, 0, NULL, NULL, NULL, NULL) == CL_INVALID_OPERATION);
    OK(clReleaseProgram(program));

    cl_program owner = NULL;
    OK(clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(void *), &owner, NULL));
    REQUIRE(owner == program && info_size(owner, CL_PROGRAM_SOURCE) == sizeof KERNEL);
    OK(clRetainProgram(owner) | clReleaseKernel(kernel));
    REQUIRE(references(owner) == 1);
    OK(clBuildProgram(owner, 0, NULL, NULL, NULL, NULL) | clReleaseProgram(owner));
}

static void check_clones(const struct world *w)
{
    cl_program program = built(w, KERNEL, NULL);
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    cl_kernel clone = clCloneKernel(kernel, NULL);
    cl_program owner = NULL;
    OK(clReleaseKernel(kernel));
    OK(clGetKernelInfo(clone, CL_KERNEL_PROGRAM, sizeof(void *), &owner, NULL));
    REQUIRE(owner == program && clBuildProgram(program, 0, NULL, NULL, NULL, NULL) == CL_INVALID_OPERATION);
}

static void check_argument(cl_kernel kernel, cl_uint index, const char *name, const char *type, cl_uint space,
                           cl_bitfield qualifiers)
{
    char text[64];
    cl_uint number = 0;
    cl_bitfield bits = 0;
    REQUIRE(!clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_NAME, sizeof text, text, NULL) && !strcmp(text, name));
    REQUIRE(!clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof text, text, NULL) &&
            !strcmp(text, type));
    REQUIRE(!clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof number, &number, NULL) &&
            number == space);
    REQUIRE(!clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof bits, &bits, NULL) &&
            bits == qualifiers);
}

static void check_arguments(const struct world *w)
{
    cl_program program = built(w,
                               "typedef struct { int a; } pair;\n__attribute__((reqd_work_group_size(2, 1, 1)))\n"
                               "kernel void k(const global unsigned int *restrict in, local float4 *room, pair p) {}",
                               "-cl-kernel-arg-info");
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    check_argument(kernel, 0, "in", "uint*", CL_KERNEL_ARG_ADDRESS_GLOBAL,
                   CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT);
    check_argument(kernel, 1, "room", "float4*", CL_KERNEL_ARG_ADDRESS_LOCAL, 0);
    check_argument(kernel, 2, "p", "pair", CL_KERNEL_ARG_ADDRESS_PRIVATE, 0);
    char text[64];
    // By source the answers are the driver's: Intel's has another error here, and PoCL 3.1 another spelling.
    cl_int status = clGetKernelArgInfo(kernel, 3, CL_KERNEL_ARG_NAME, sizeof text, text, NULL);
    REQUIRE(w->by_source ? status != CL_SUCCESS : status == CL_INVALID_ARG_INDEX);
    OK(clGetKernelInfo(kernel, CL_KERNEL_ATTRIBUTES, sizeof text, text, NULL));
    REQUIRE(w->by_source ? strstr(text, "reqd_work_group_size(2") != NULL
                         : !strcmp(text, "reqd_work_group_size(2,1,1)"));
}

static void check_binaries(const struct world *w)
{
    cl_program program = reloaded(w, built(w, KERNEL, NULL));
    REQUIRE(build_number(w->devices[0], program, CL_PROGRAM_BINARY_TYPE) == CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    REQUIRE(clCompileProgram(program, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL) == CL_INVALID_OPERATION);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    REQUIRE(run(w, program) == w->ours && info_size(program, CL_PROGRAM_SOURCE) == 1);
    // A kernel may be asked of a binary that was never built.
    REQUIRE(run(w, reloaded(w, program)) == w->ours);
}

#define CALLER "kernel void k(global float *p) { *p = f(*p); }"

static void check_linking(const struct world *w)
{
    cl_program headers[] = {from_source(w, "float f(float);"), from_source(w, "#error the second of one name")};
    const char *names[] = {"deep/er/f.h", "deep/er/f.h"};
    // rusticl 22.3 finds an embedded header only by quotes.
    cl_program user =
        from_source(w, w->by_source ? "#include \"deep/er/f.h\"\n" CALLER : "#include <deep/er/f.h>\n" CALLER);
    cl_program helper = from_source(w, "float f(float x) { return native_exp2(x); }");
    int calls = 0;
    cl_int status = 0;
    REQUIRE(clCompileProgram(user, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL) == CL_COMPILE_PROGRAM_FAILURE);
    status = clCompileProgram(user, 0, NULL, "-x", 0, NULL, NULL, NULL, NULL);
    REQUIRE(status == CL_INVALID_COMPILER_OPTIONS ||
            (has_other_option_errors(w) && status == CL_COMPILE_PROGRAM_FAILURE));
    OK(clCompileProgram(user, 0, NULL, NULL, 2, headers, names, count_call, &calls));
    REQUIRE(build_number(w->devices[0], user, CL_PROGRAM_BINARY_TYPE) == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    REQUIRE(!clLinkProgram(w->context, 0, NULL, NULL, 2, (cl_program[]){user, helper}, NULL, NULL, &status) &&
            status == CL_INVALID_OPERATION);
    REQUIRE(!clLinkProgram(w->context, 0, NULL, "-x", 1, &user, NULL, NULL, &status) &&
            status == CL_INVALID_LINKER_OPTIONS);

    OK(clCompileProgram(helper, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    cl_program library =
        reloaded(w, clLinkProgram(w->context, 0, NULL, "-create-library", 1, &helper, NULL, NULL, NULL));
    REQUIRE(build_number(w->devices[0], library, CL_PROGRAM_BINARY_TYPE) == CL_PROGRAM_BINARY_TYPE_LIBRARY);
    cl_program whole = clLinkProgram(w->context, 0, NULL, NULL, 2, (cl_program[]){reloaded(w, user), library},
                                     count_call, &calls, &status);
    REQUIRE(status == CL_SUCCESS && calls == 2 && run(w, whole) == w->ours && references(whole) == 1);
    if (!w->by_source)
        check_argument(clCreateKernel(whole, "k", NULL), 0, "p", "float*", CL_KERNEL_ARG_ADDRESS_GLOBAL, 0);
}

static void check_relaxed(const struct world *w)
{
    const char *source = "kernel void k(global float *p) { *p = sin(*p); }";
    cl_program relaxed = built(w, source, "-cl-fast-relaxed-math");
    float rough = run(w, relaxed);
    float full = run(w, built(w, source, NULL));
    REQUIRE(rough != full && rough > full - 0x1p-11F && rough < full + 0x1p-11F);
    relaxed = reloaded(w, relaxed);
    OK(clBuildProgram(relaxed, 0, NULL, NULL, NULL, NULL));
    REQUIRE(run(w, relaxed) == rough);
}

static cl_program link_two(const struct world *w, const char *options, cl_program first, cl_program second,
                           cl_int expected)
{
    cl_int status = 0;
    cl_program program =
        clLinkProgram(w->context, 0, NULL, options, second ? 2 : 1, (cl_program[]){first, second}, NULL, NULL, &status);
    REQUIRE(status == expected);
    return program;
}

static void check_link_options(const struct world *w)
{
    cl_program user = from_source(w, "float f(float);" CALLER);
    cl_program helper = from_source(w, "float f(float x) { return sin(x); }");
    OK(clCompileProgram(user, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    OK(clCompileProgram(helper, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    const char *relaxed = "-cl-fast-relaxed-math";
    float full = run(w, link_two(w, NULL, user, helper, CL_SUCCESS));
    float rough = run(w, link_two(w, relaxed, user, helper, CL_SUCCESS));
    const char *opening = "-create-library -enable-link-options";
    cl_program closed = link_two(w, "-create-library", helper, NULL, CL_SUCCESS);
    cl_program open = reloaded(w, link_two(w, opening, helper, NULL, CL_SUCCESS));
    cl_program wrapped = link_two(w, opening, closed, NULL, CL_SUCCESS);
    REQUIRE(rough != full && run(w, link_two(w, relaxed, user, open, CL_SUCCESS)) == rough);
    REQUIRE(run(w, link_two(w, NULL, user, open, CL_SUCCESS)) == full);
    REQUIRE(run(w, link_two(w, relaxed, user, closed, CL_SUCCESS)) == full);
    REQUIRE(run(w, link_two(w, relaxed, user, wrapped, CL_SUCCESS)) == full);
    const char *invalid[] = {"-DX=1", "-I .", "-enable-link-options", "--library"};
    for (size_t i = 0; i < sizeof invalid / sizeof *invalid; i++)
        link_two(w, invalid[i], user, helper, CL_INVALID_LINKER_OPTIONS);
}

// Clover takes any option.
static void check_unknown_link_options(const struct world *w)
{
    cl_program object = from_source(w, KERNEL);
    OK(clCompileProgram(object, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    link_two(w, "-cl-unheard-of", object, NULL, CL_INVALID_LINKER_OPTIONS);
    link_two(w, "-create-library -cl-unheard-of", object, NULL, CL_INVALID_LINKER_OPTIONS);
}

static void check_devices(const struct world *w)
{
    REQUIRE(w->device_count == 2);
    cl_program together = built(w, KERNEL, NULL);
    REQUIRE(run_on_device(w, together, 0) == w->ours && run_on_device(w, together, 1) == w->ours);
    cl_program apart = from_source(w, "kernel void k(global float *p) { *p = SIGN native_exp2(*p); }");
    OK(clBuildProgram(apart, 1, &w->devices[1], "-DSIGN=-", NULL, NULL));
    size_t sizes[2] = {1, 0};
    OK(clGetProgramInfo(apart, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, NULL));
    REQUIRE(!sizes[0] && sizes[1] && build_number(w->devices[0], apart, CL_PROGRAM_BUILD_STATUS) == CL_BUILD_NONE);
    REQUIRE(run_on_device(w, apart, 1) == -w->ours);
    OK(clBuildProgram(apart, 1, &w->devices[0], "-DSIGN=+", NULL, NULL));
    REQUIRE(run_on_device(w, apart, 0) == w->ours && run_on_device(w, apart, 1) == -w->ours);
    apart = reloaded(w, apart);
    OK(clBuildProgram(apart, 0, NULL, NULL, NULL, NULL));
    REQUIRE(run_on_device(w, apart, 0) == w->ours && run_on_device(w, apart, 1) == -w->ours);
}

struct worker {
    pthread_t thread;
    const struct world *w;
    float result;
};

static void *build_on_thread(void *argument)
{
    struct worker *worker = argument;
    cl_program program = built(worker->w, KERNEL, "-DTHREADS");
    worker->result = run(worker->w, program);
    OK(clReleaseProgram(program));
    return NULL;
}

// The results are checked after all have ended: an exit under a thread that is inside the driver can crash it.
static void check_threads(const struct world *w)
{
    struct worker workers[4] = {{.w = w}, {.w = w}, {.w = w}, {.w = w}};
    for (int i = 0; i < 4; i++)
        REQUIRE(!pthread_create(&workers[i].thread, NULL, build_on_thread, &workers[i]));
    for (int i = 0; i < 4; i++)
        REQUIRE(!pthread_join(workers[i].thread, NULL));
    for (int i = 0; i < 4; i++)
        REQUIRE(workers[i].result == w->ours);
}

const struct scenario scenarios[] = {
    {"source", check_source},
    {"il", check_il},
    {"constants", check_constants},
    {"logs", check_logs},
    {"unresolved", check_unresolved},
    {"references", check_references},
    {"clones", check_clones},
    {"arguments", check_arguments},
    {"binaries", check_binaries},
    {"linking", check_linking},
    {"relaxed", check_relaxed},
    {"link-options", check_link_options},
    {"unknown-link-options", check_unknown_link_options},
    {"devices", check_devices},
    {"threads", check_threads},
    {NULL, NULL},
};
