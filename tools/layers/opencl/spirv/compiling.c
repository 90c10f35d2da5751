// Compiles through the cache. An entry's key covers the preprocessed source with its macros, and so every header,
// wherever that is found today.
#include "layers/opencl/spirv/front_end.h"
#include "layers/shared/cache.h"
#include "spirv/module.h"
#include "toolchain/compile.h"

#include <stdlib.h>

// Hashes the text with each occurrence of `word`, which may be NULL, left out.
static void hash_without(SHA2_CTX *hash, struct bytes text, const char *word)
{
    for (char *found; word && text.size && (found = memmem(text.data, text.size, word, strlen(word)));) {
        size_t before = (size_t)(found - text.data);
        hash_item(hash, text.data, before);
        text = (struct bytes){found + strlen(word), text.size - before - strlen(word)};
    }
    hash_item(hash, text.data, text.size);
}

static bool make_key(const struct compile_job *job, const char *unkeyed, char key[KEY_SIZE])
{
    struct bytes expanded;
    clcspv_log messages = {0};
    bool done = preprocess_source(job, &expanded, &messages);
    SHA2_CTX hash;
    SHA256Init(&hash);
    hash_item(&hash, CLCSPV_VERSION, sizeof CLCSPV_VERSION);
    hash_tools(&hash);
    hash_item(&hash, (unsigned[]){job->pointer_bits, job->spirv_minor, job->is_strict}, 3 * sizeof(unsigned));
    for (size_t i = 0; i < job->option_count; i++)
        if (job->options[i] != unkeyed)
            hash_item(&hash, job->options[i], strlen(job->options[i]));
    hash_item(&hash, job->text.data, job->text.size);
    hash_without(&hash, expanded, unkeyed);
    hash_without(&hash, (struct bytes){messages.text, messages.length}, unkeyed);
    SHA256End(&hash, key);
    free(expanded.data);
    free(messages.text);
    return done;
}

// If the application ignores SIGCHLD, a tool can die unseen and leave a module that is cut short.
static bool ends_in_function(struct bytes module)
{
    const uint32_t last = first_word(SpvOpFunctionEnd, 1);
    return memcmp(module.data + module.size - sizeof last, &last, sizeof last) == 0;
}

bool compile_cached(const struct compile_job *job, const char *unkeyed, struct bytes *module, clcspv_log *log)
{
    char key[KEY_SIZE];
    if (!has_cache() || !make_key(job, unkeyed, key))
        return compile_source(job, module, log);
    if (cache_load(key, module, log))
        return true;

    clcspv_log said = {0};
    bool done = compile_source(job, module, &said);
    struct bytes messages = {said.text, said.length};
    if (said.length)
        log_add_text(log, said.text);
    // A header may have changed while Clang ran.
    char again[KEY_SIZE];
    if (done && ends_in_function(*module) && make_key(job, unkeyed, again) && strcmp(key, again) == 0)
        cache_store(key, *module, messages);
    free(said.text);
    return done;
}
