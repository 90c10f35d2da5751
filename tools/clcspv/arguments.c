#include "clcspv/cli.h"

#include <string.h>
#include <unistd.h>

bool take_option(char ***words, const char *name, const char **value)
{
    const char *word = **words;
    size_t length = strlen(name);
    if (strncmp(word, name, length) != 0 || (word[length] && word[length] != '='))
        return false;
    ++*words;
    *value = word[length] ? word + length + 1 : **words;
    *words += !word[length] && *value;
    if (*value && !**value)
        *value = NULL;
    return true;
}

int take_link_argument(char ***words, struct link_arguments *arguments)
{
    const char *word = **words;
    if (arguments->only_files || word[0] != '-' || !word[1]) {
        if (arguments->input)
            return usage_error("more than one input: %s and %s", arguments->input, word);
        arguments->input = word;
    } else if (take_option(words, "--target", &arguments->target)) {
        return arguments->target ? EXIT_DONE : usage_error("--target needs a name or a profile");
    } else if (take_option(words, "-o", &arguments->output)) {
        return arguments->output ? EXIT_DONE : usage_error("-o needs a file name");
    } else if (strcmp(word, "--image-arguments") == 0) {
        arguments->image_arguments = true;
    } else if (strcmp(word, "--") == 0) {
        arguments->only_files = true;
    } else {
        return usage_error("unknown option '%s'", word);
    }
    ++*words;
    return EXIT_DONE;
}

int check_link_arguments(const struct link_arguments *arguments)
{
    if (!arguments->input)
        return usage_error("no input was given");
    if (!arguments->output)
        return usage_error("no output was given: add -o FILE");
    if (strcmp(arguments->output, "-") == 0 && arguments->format != EMIT_PTX && isatty(STDOUT_FILENO))
        return usage_error("the output is binary and standard output is a terminal: redirect it, or name a file");
    return EXIT_DONE;
}
