// An entry appears by a rename and carries a checksum, so it needs no lock and a damaged one is only a miss.
#include "session/cache.h"

#include "session/session.h"
#include "toolchain/compile.h"

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { KEEP_SECONDS = 30 * 24 * 3600 };

// The log and then the module follow it.
struct entry_head {
    uint8_t checksum[SHA256_DIGEST_LENGTH];
    uint64_t log_size;
};

void hash_item(SHA2_CTX *hash, const void *data, size_t size)
{
    SHA256Update(hash, (const uint8_t *)&size, sizeof size);
    if (size)
        SHA256Update(hash, data, size);
}

static void hash_tool(SHA2_CTX *hash, const char *name)
{
    hash_item(hash, name, strlen(name));
    struct stat status;
    bool found = strchr(name, '/') && stat(name, &status) == 0;
    for (const char *at = getenv("PATH"); !strchr(name, '/') && *name && at && *at && !found;) {
        char path[PATH_MAX];
        size_t length = strcspn(at, ":");
        snprintf(path, sizeof path, "%.*s/%s", (int)length, at, name);
        found = stat(path, &status) == 0;
        at += length + (at[length] == ':');
    }
    if (found)
        hash_item(hash, (int64_t[]){status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec},
                  3 * sizeof(int64_t));
}

void hash_tools(SHA2_CTX *hash)
{
    struct compile_tools tools = find_compile_tools();
    hash_tool(hash, tools.clang);
    hash_tool(hash, tools.translator);
    static const char anchor;
    Dl_info self;
    if (dladdr(&anchor, &self))
        hash_tool(hash, self.dli_fname);
}

// Makes the folder if need be. False if there is to be no cache.
static bool find_folder(char folder[PATH_MAX])
{
    const char *given = secure_getenv("CLCSPV_CACHE_DIR");
    const char *base = secure_getenv("XDG_CACHE_HOME");
    const char *home = secure_getenv("HOME");
    int length = 0;
    if (given)
        length = snprintf(folder, PATH_MAX, "%s", given);
    else if (base && *base == '/')
        length = snprintf(folder, PATH_MAX, "%s/libclc-spirv/kernels", base);
    else if (home && *home)
        length = snprintf(folder, PATH_MAX, "%s/.cache/libclc-spirv/kernels", home);
    if (!length || length >= PATH_MAX - 2 * KEY_SIZE)
        return false;
    for (char *slash = folder; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(folder, 0700);
        *slash = '/';
    }
    mkdir(folder, 0700);
    return access(folder, X_OK) == 0;
}

static struct entry_head make_head(const char *key, struct bytes messages, struct bytes module)
{
    struct entry_head head = {.log_size = messages.size};
    SHA2_CTX hash;
    SHA256Init(&hash);
    hash_item(&hash, key, KEY_SIZE);
    hash_item(&hash, messages.data, messages.size);
    hash_item(&hash, module.data, module.size);
    SHA256Final(head.checksum, &hash);
    return head;
}

static bool load(const char *path, const char *key, struct bytes *module, clcspv_log *log)
{
    struct bytes file;
    struct entry_head head;
    bool found = read_file(path, &file) && file.size > sizeof head;
    if (found)
        memcpy(&head, file.data, sizeof head);
    found = found && head.log_size < file.size - sizeof head;
    if (found) {
        struct bytes messages = {file.data + sizeof head, (size_t)head.log_size};
        struct bytes stored = {messages.data + messages.size, file.size - sizeof head - messages.size};
        struct entry_head expected = make_head(key, messages, stored);
        found = memcmp(head.checksum, expected.checksum, sizeof head.checksum) == 0 &&
                copy_bytes(module, stored.data, stored.size);
        *stored.data = '\0';
        if (found && messages.size)
            log_add_text(log, messages.data);
        if (found)
            utimensat(AT_FDCWD, path, NULL, 0);
    }
    free(file.data);
    return found;
}

static void store(const char *path, const char *key, struct bytes messages, struct bytes module)
{
    struct entry_head head = make_head(key, messages, module);
    size_t size = sizeof head + messages.size + module.size;
    char *entry = malloc(size);
    if (!entry)
        return;
    memcpy(entry, &head, sizeof head);
    if (messages.size)
        memcpy(entry + sizeof head, messages.data, messages.size);
    memcpy(entry + sizeof head + messages.size, module.data, module.size);
    replace_file(path, 0600, entry, size);
    free(entry);
}

// The user may have named a folder that holds other files too.
static void remove_unused_entries(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        struct stat status;
        const char *name = entry->d_name;
        bool is_entry = strspn(name, "0123456789abcdef") == KEY_SIZE - 1 && starts_with(name + KEY_SIZE - 1, ".clcspv");
        if ((is_entry || starts_with(name, DRAFT_PREFIX)) && fstatat(dirfd(listing), name, &status, 0) == 0 &&
            time(NULL) - status.st_mtime > KEEP_SECONDS)
            unlinkat(dirfd(listing), name, 0);
    }
    closedir(listing);
}

static bool find_entry(const char *key, char path[PATH_MAX])
{
    if (!find_folder(path))
        return false;
    snprintf(path + strlen(path), 2 * KEY_SIZE, "/%s.clcspv", key);
    return true;
}

bool has_cache(void)
{
    char folder[PATH_MAX];
    return find_folder(folder);
}

bool cache_load(const char *key, struct bytes *data, clcspv_log *log)
{
    char path[PATH_MAX];
    return find_entry(key, path) && load(path, key, data, log);
}

void cache_store(const char *key, struct bytes data, struct bytes messages)
{
    char path[PATH_MAX];
    if (!find_entry(key, path))
        return;
    store(path, key, messages, data);
    remove_unused_entries(dirname(path));
}
