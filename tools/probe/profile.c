// Writes the findings as a profile, with the figures in its comments.
#include "clcspv.h"
#include "probe/probe.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const char *yes_or_no(bool value)
{
    return value ? "yes" : "no";
}

static void write_head(FILE *out, const struct probe *probe)
{
    const struct facts *facts = &probe->facts;
    const struct options *options = &probe->options;
    fprintf(out, "# Written by clcspv-probe %s for %s, driver %s.\n#\n", clcspv_version(), facts->device.name,
            shown(facts->driver).text);
    fprintf(out,
            "# Every figure here is sampled, and is no proof: a chosen builtin of the device met the special values, "
            "%" PRIu64 "\n"
            "# random inputs (seed %" PRIu64 ") and a search around the worst. Check it on other inputs with\n"
            "#     clcspv-ulp --target THIS.ini%s --seed %" PRIu64 "%s ",
            options->samples, options->seed, facts->device.is_vulkan ? " --device vulkan" : "", options->seed + 1,
            options->may_flush ? " --flush" : "");
    if (options->max_ulp > 0)
        fprintf(out, "--max-ulp %g\n", options->max_ulp);
    else
        fputs("--limit opencl\n", out);
    if (probe->busy)
        fputs("# The machine was busy, so the times, and the choices made by them, are doubtful.\n", out);
    fputs("# Probe again when the driver changes.\n#\n", out);
    for (enum type type = FLOAT; type < TYPE_COUNT && facts->device.has_type[type]; type++) {
        const struct arithmetic *a = &facts->arithmetic[type];
        fprintf(out, "# %s: fused fma %s, subnormals %s, correctly rounded sqrt %s, ", formats[type].name,
                yes_or_no(a->fused), yes_or_no(a->subnormals), yes_or_no(a->exact_sqrt));
        if (a->division_error > 0)
            fprintf(out, "division up to %g ULP from the nearest\n", a->division_error);
        else
            fputs("division correctly rounded\n", out);
    }
}

static void write_base(FILE *out, const struct probe *probe, const char *base)
{
    fputs("\n[profile]\nformat = 1\n\n", out);
    fputs(probe->base ? "# The base was asked for.\n"
                      : "# Time of float exp, log, sin and pow, where generic's is 1:\n",
          out);
    for (const struct candidate *c = probe->candidates; !probe->base && c < probe->candidates + probe->candidate_count;
         c++) {
        if (*c->refusal)
            fprintf(out, "#     %-10s ruled out: %s\n", shown(c->name).text, shown(c->refusal).text);
        else
            fprintf(out, "#     %-10s %.2f\n", shown(c->name).text, c->time);
    }
    fprintf(out, "base = %s\n", shown(base).text);
}

static void write_figures(FILE *out, const struct finding *f)
{
    if (f->has_error && isfinite(f->error))
        fprintf(out, " %.4g ULP", f->error);
    if (f->time[OURS] > 0)
        fprintf(out, ", %.2f ns against %.2f", f->time[OURS], f->time[PEER]);
    const char *separator = f->has_error && isfinite(f->error) ? ", " : " ";
    if (*f->reason)
        fprintf(out, "%s%s", separator, shown(f->reason).text);
    else if (f->base_is_native)
        fprintf(out, "%snative in the base too", separator);
    fputc('\n', out);
}

// A list with a key has its items as values, and one without as comments.
static void write_list(FILE *out, const struct probe *probe, enum choice choice, const char *heading, const char *key)
{
    bool first = true;
    for (size_t i = 0; i < builtin_count; i++) {
        for (enum type type = HALF; type < TYPE_COUNT; type++) {
            const struct finding *f = &probe->findings[i][type];
            if (!f->done || f->choice != choice)
                continue;
            if (first)
                fprintf(out, "\n# %s\n%s", heading, key);
            first = false;
            char item[NAME_SIZE] = "";
            append(item, sizeof item, "%s:%s", builtins[i].name, formats[type].name);
            fprintf(out, *key ? "    %-22s #" : "#   %-22s  ", item);
            write_figures(out, f);
        }
    }
}

void write_profile(FILE *out, const struct probe *probe, const char *base)
{
    const struct facts *facts = &probe->facts;
    write_head(out, probe);
    write_base(out, probe, base);
    fputs("\n# Below stand the largest error of the device's builtin, and its time an element against the base's.\n",
          out);
    write_list(out, probe, CHOOSE_NATIVE,
               "The device's builtin is within the limit, special values included, and faster.", "native =\n");
    write_list(out, probe, CHOOSE_SOFTWARE, "The base leaves these to the device, whose builtin is not good enough.",
               "software =\n");
    write_list(out, probe, KEEP_BASE, "As in the base.", "");
    write_list(out, probe, NO_CHOICE, "NOTHING meets the limit for these.", "");
    fputs("\n[device]\nspirv_versions =", out);
    for (int minor = 0; minor <= 6; minor++) {
        char version[NAME_SIZE] = "";
        append(version, sizeof version, "SPIR-V_1.%d", minor);
        if (strstr(facts->spirv_versions, version))
            fprintf(out, " 1.%d", minor);
    }
    fprintf(out, "\npointer_bits = %u\nmax_work_group_size = %zu\n", facts->device.address_bits, facts->max_group_size);
}
