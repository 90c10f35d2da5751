#include "env/profile/profile.h"

#include "base/files.h"
#include "env/profile/reader.h"

#include <errno.h>
#include <iconv.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>

bool refuse(struct profile *p, int line, const char *format, ...)
{
    if (p->result != CLCSPV_OK)
        return false;
    char reason[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    reason[strcspn(reason, "\n")] = '\0';
    log_add(p->log, "%s:%.0d%s %s", p->path, line, line ? ":" : "", reason);
    p->result = CLCSPV_BAD_PROFILE;
    return false;
}

bool run_out(struct profile *p)
{
    if (p->result == CLCSPV_OK) {
        log_add(p->log, "out of memory");
        p->result = CLCSPV_OUT_OF_MEMORY;
    }
    return false;
}

// What Windows saves as "Unicode". A file that cannot be converted stays as it is.
static bool convert_utf16(struct profile *p, struct bytes *text)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return errno != ENOMEM || run_out(p);
    char *converted = calloc(text->size + 1, 2);
    struct bytes in = *text;
    struct bytes out = {converted, 2 * text->size};
    if ((converted || run_out(p)) && iconv(converter, &in.data, &in.size, &out.data, &out.size) != (size_t)-1) {
        free(text->data);
        *text = (struct bytes){converted, (size_t)(out.data - converted)};
    } else {
        free(converted);
    }
    iconv_close(converter);
    return p->result == CLCSPV_OK;
}

static void parse(struct profile *p, struct bytes *text)
{
    bool is_utf16 = starts_with(text->data, "\xff\xfe") || starts_with(text->data, "\xfe\xff");
    if (is_utf16 && !convert_utf16(p, text))
        return;
    if (strlen(text->data) != text->size) {
        refuse(p, 0, "not text: save the profile as UTF-8");
        return;
    }
    p->rest = AFTER_MARK(text->data);
    if (ini_parse_stream(read_line, p, take_value, p) < 0)
        run_out(p);
    if (p->result == CLCSPV_OK && end_key(p) && !p->base)
        refuse(p, 0, "the profile names no base target: add `base = generic` to [profile]");
}

static clcspv_result refuse_file(struct profile *p, int error)
{
    char reason[128];
    if (error == ENOMEM)
        run_out(p);
    else if (error == EFBIG)
        refuse(p, 0, "larger than a profile's limit of %d KiB", CLCSPV_MAX_PROFILE_SIZE >> 10);
    else
        refuse(p, 0, "%s", strerror_r(error, reason, sizeof reason));
    return error == ENOMEM || error == EFBIG ? p->result : CLCSPV_NOT_FOUND;
}

clcspv_result read_profile(const char *path, clcspv_options *options, char **base, clcspv_log *log)
{
    struct profile p = {.path = path, .options = options, .log = log};
    struct bytes text;
    if (!read_file_up_to(path, CLCSPV_MAX_PROFILE_SIZE, &text))
        return refuse_file(&p, errno);
    p.device = device_create(path);
    if (p.device)
        parse(&p, &text);
    else
        run_out(&p);
    if (p.result == CLCSPV_OK && p.describes_device) {
        options->has_device = true;
        options->device = *p.device;
    }
    if (p.result == CLCSPV_OK)
        *base = p.base;
    else
        free(p.base);
    free(p.device);
    free(p.detail.text);
    free(text.data);
    return p.result;
}
