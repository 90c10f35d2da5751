// Records what a program asks about its platforms and devices, since it may choose its kernels and sizes by the
// answers.
#include "common/digest.h"
#include "common/numbers.h"
#include "layers/opencl/trace/devices.h"
#include "layers/opencl/trace/hooks.h"
#include "layers/opencl/trace/query_names.h"
#include "layers/shared/messages.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_NUMBERS = 8 };

struct answer {
    cl_uint query;
    const char *data;
    size_t size;
};

// These answers are addresses or counts of references, which differ between any two runs.
static bool is_transient(cl_uint query)
{
    return query == CL_DEVICE_PLATFORM || query == CL_DEVICE_PARENT_DEVICE || query == CL_DEVICE_REFERENCE_COUNT;
}

static bool is_text(struct answer a)
{
    size_t length = 0;
    while (length < a.size && (unsigned char)a.data[length] >= ' ')
        length++;
    return length + 1 == a.size && !a.data[length];
}

static bool is_list_of_names(cl_uint query)
{
    return query == CL_PLATFORM_EXTENSIONS_WITH_VERSION || query == CL_DEVICE_EXTENSIONS_WITH_VERSION ||
           query == CL_DEVICE_ILS_WITH_VERSION || query == CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION ||
           query == CL_DEVICE_OPENCL_C_ALL_VERSIONS || query == CL_DEVICE_OPENCL_C_FEATURES;
}

// The headers do not say what type an answer has, and vendors add their own. So its size and its bytes decide.
static void print_answer(FILE *out, struct answer a)
{
    char letter = a.size % sizeof(uint64_t) ? LAYOUT_INT : LAYOUT_LONG;
    size_t step = number_size(letter);
    if (is_list_of_names(a.query)) {
        for (const cl_name_version *item = (const void *)a.data; (const char *)(item + 1) <= a.data + a.size; item++)
            fprintf(out, "%s%.*s:%u.%u", (const char *)item == a.data ? "" : " ", (int)sizeof item->name, item->name,
                    CL_VERSION_MAJOR(item->version), CL_VERSION_MINOR(item->version));
    } else if (is_text(a)) {
        fputs(a.data, out);
    } else if (a.size % step == 0 && a.size <= MOST_NUMBERS * step) {
        for (size_t at = 0; at < a.size; at += step)
            fprintf(out, "%s%" PRIu64, at ? " " : "", load_number(letter, a.data + at));
    } else {
        fprintf(out, "digest %s", digest_of(a.data, a.size).text);
    }
}

// `about` is a device or a platform. `kernel` may be NULL. An answer is recorded once.
static void record_query(struct trace_id about, cl_kernel kernel, struct answer a)
{
    char number[16];
    snprintf(number, sizeof number, "%#x", a.query);
    const struct query_name *known = query_names;
    while (known->name && known->number != a.query)
        known++;
    struct bytes text = {0};
    FILE *out = open_memstream(&text.data, &text.size);
    if (out) {
        print_answer(out, a);
        fclose(out);
    }
    char *name = kernel ? kernel_name(kernel) : NULL;
    struct trace_line line;
    if (text.data && is_first_time("%s %s %s %s", about.text, number, name ? name : "", text.data) &&
        begin_line(&line, "query")) {
        json_text(&line.json, "about", about.text);
        json_text(&line.json, "name", known->name ? known->name : number);
        if (name)
            json_text(&line.json, "kernel", name);
        json_text(&line.json, "answer", text.data);
        end_line(&line);
    }
    free(name);
    free(text.data);
}

// Hands the size of an answer on to the application, and returns whether there is an answer to record.
static bool is_answered(cl_int status, const void *out, size_t size, size_t *size_out)
{
    if (status == CL_SUCCESS && size_out)
        *size_out = size;
    return status == CL_SUCCESS && out;
}

static cl_int CL_API_CALL get_platform_info(cl_platform_id platform, cl_platform_info query, size_t room, void *out,
                                            size_t *size_out)
{
    size_t size = 0;
    cl_int status = untraced.clGetPlatformInfo(platform, query, room, out, &size);
    if (is_answered(status, out, size, size_out))
        record_query(platform_id(platform), NULL, (struct answer){query, out, size});
    return status;
}

static cl_int CL_API_CALL get_device_info(cl_device_id device, cl_device_info query, size_t room, void *out,
                                          size_t *size_out)
{
    size_t size = 0;
    cl_int status = untraced.clGetDeviceInfo(device, query, room, out, &size);
    if (is_answered(status, out, size, size_out) && !is_transient(query))
        record_query(device_id(device), NULL, (struct answer){query, out, size});
    return status;
}

// A query about a kernel may leave the device out if its context has only one.
static struct trace_id device_id_for(cl_kernel kernel, cl_device_id device)
{
    cl_context context = NULL;
    if (!device && next.clGetKernelInfo(kernel, CL_KERNEL_CONTEXT, sizeof(void *), &context, NULL) == CL_SUCCESS)
        next.clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof(void *), &device, NULL);
    return device ? device_id(device) : (struct trace_id){0};
}

static cl_int CL_API_CALL get_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info query,
                                         size_t room, void *out, size_t *size_out)
{
    size_t size = 0;
    cl_int status = untraced.clGetKernelWorkGroupInfo(kernel, device, query, room, out, &size);
    if (is_answered(status, out, size, size_out))
        record_query(device_id_for(kernel, device), kernel, (struct answer){query, out, size});
    return status;
}

static cl_int CL_API_CALL get_sub_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info query,
                                             size_t input_size, const void *input, size_t room, void *out,
                                             size_t *size_out)
{
    size_t size = 0;
    cl_int status = untraced.clGetKernelSubGroupInfo(kernel, device, query, input_size, input, room, out, &size);
    if (is_answered(status, out, size, size_out))
        record_query(device_id_for(kernel, device), kernel, (struct answer){query, out, size});
    return status;
}

void hook_traced_queries(cl_icd_dispatch *table)
{
    table->clGetPlatformInfo = get_platform_info;
    table->clGetDeviceInfo = get_device_info;
    table->clGetKernelWorkGroupInfo = get_group_info;
    table->clGetKernelSubGroupInfo = get_sub_group_info;
}
