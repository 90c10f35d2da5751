#include "layers/opencl/building/identity.h"

#include "env/device.h"
#include "layers/opencl/soft_double.h"
#include "layers/opencl/source/survey.h"

#include <stdlib.h>

struct job {
    struct identity *identity;
    const struct unit *unit;
    const char *macros; // the device's, with spaces between them
};

// PyOpenCL 2022.3 ends a source with a random name wherever it caches binaries itself
// (test_a_binary_from_an_applications_cache_agrees_with_its_source).
static size_t length_without_nonce(const char *text)
{
    static const char start[] = "\n\n__constant int pyopencl_defeat_cache_";
    const char *nonce = strstr(text, start);
    return nonce && !strchr(nonce + strlen(start), '\n') ? (size_t)(nonce - text) : strlen(text);
}

static void add_macro(struct identity *identity, const char *macro, size_t length)
{
    size_t used = strlen(identity->macros);
    if (!list_holds(identity->macros, macro, length) && used + length + 2 <= sizeof identity->macros)
        snprintf(identity->macros + used, length + 2, " %s", macro);
}

static void survey_source(struct context *c, void *argument)
{
    const struct job *job = argument;
    struct survey s = {.c = c};
    survey_unit(&s, job->unit);
    for (uint32_t i = 1; i < s.sources.count; i++)
        extend_digest(&job->identity->source, s.sources.items[i].text, strlen(s.sources.items[i].text));
    for (const char *at = job->macros; *(at += strspn(at, " ")); at += strcspn(at, " "))
        if (can_spell(&s, format_text(c, "%.*s", (int)strcspn(at, " ="), at)))
            add_macro(job->identity, at, strcspn(at, " "));
}

// The caller frees the list, which may be NULL.
static char *list_macros(cl_device_id device)
{
    struct bytes list = {0};
    FILE *out = open_memstream(&list.data, &list.size);
    if (!out)
        return NULL;
    unsigned version = device_version(device, CL_DEVICE_VERSION);
    char *extensions = offered_text(device, CL_DEVICE_EXTENSIONS, NULL);
    fprintf(out, "__OPENCL_VERSION__=%u %s%s", 10 * version,
            device_number(device, CL_DEVICE_IMAGE_SUPPORT) ? "__IMAGE_SUPPORT__ " : "", extensions ? extensions : "");
    size_t size = 0;
    cl_name_version *features = version >= 30 ? (void *)offered_text(device, CL_DEVICE_OPENCL_C_FEATURES, &size) : NULL;
    for (size_t i = 0; i < size / sizeof *features; i++)
        fprintf(out, " %s", features[i].name);
    free(features);
    free(extensions);
    fclose(out);
    return list.data;
}

void identify_source(struct identity *identity, cl_device_id device, const struct unit *unit)
{
    const char *text = AFTER_MARK(unit->text.data);
    identity->source = digest_of(text, length_without_nonce(text));
    char *macros = list_macros(device);
    run_job(NULL, survey_source, &(struct job){identity, unit, macros ? macros : ""});
    free(macros);
}

void identify_options(struct identity *identity, const struct build_options *options)
{
    extend_digest(&identity->options, options->words, (size_t)(options->end - options->words));
}

void identify_part(struct identity *whole, const struct identity *part)
{
    extend_digest(&whole->source, &part->source, sizeof part->source);
    extend_digest(&whole->options, &part->options, sizeof part->options);
    for (const char *at = part->macros; *(at += strspn(at, " ")); at += strcspn(at, " "))
        add_macro(whole, at, strcspn(at, " "));
}

bool is_whole_identity(const struct identity *identity)
{
    return memchr(identity->source.text, 0, sizeof identity->source.text) &&
           memchr(identity->options.text, 0, sizeof identity->options.text) &&
           memchr(identity->macros, 0, sizeof identity->macros);
}
