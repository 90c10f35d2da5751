// Writes the inputs of a scalar builtin, as three words for each sample: those on which clcspv-ulp takes the stored
// digest, or ordinary ones.
// Usage: write-cases digest|ordinary COUNT FOLDER, which gets the files NAME-float and NAME-double.
#include "ulp/inputs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char tool_name[] = "write-cases";

static void write_cases(const struct form *form, bool is_ordinary, size_t count, const char *folder)
{
    struct samples samples = {0};
    struct random random = {hash_word(HASH_START, form->builtin->opcode)};
    for (size_t i = 0; is_ordinary && i < count; i++)
        add_sample(&samples, ordinary_sample(form, &random));
    if (!is_ordinary) {
        add_special_samples(&samples, form);
        add_random_samples(&samples, form, &random, count);
    }
    char path[4096] = "";
    append(path, sizeof path, "%s/%s-%s", folder, form->builtin->name, form->type == FLOAT ? "float" : "double");
    FILE *file = fopen(path, "wb");
    for (size_t i = 0; file && i < samples.count; i++)
        fwrite(samples.data[i].x, sizeof(uint64_t), MAX_OPERANDS, file);
    if (!file || fclose(file) != 0)
        die("cannot write %s", path);
    free(samples.data);
}

int main(int argc, char **argv)
{
    if (argc != 4)
        die("usage: write-cases digest|ordinary COUNT FOLDER");
    for (const struct builtin *builtin = builtins; builtin < builtins + builtin_count; builtin++)
        for (enum type type = FLOAT; type <= DOUBLE && !is_geometric(builtin); type++)
            if (builtin->types >> type & 1)
                write_cases(&(struct form){builtin, type, 1, PRIVATE}, strcmp(argv[1], "ordinary") == 0,
                            strtoul(argv[2], NULL, 10), argv[3]);
    return 0;
}
