// An entry appears by a rename and carries a checksum, so it needs no lock and a damaged one is only a miss.
//
// The first digit of its key puts an entry into one of 16 folders, each of which has a sixteenth of the cache's limits.
// A store trims only its own folder, so its cost is bounded, and the processes share no count that could go wrong.
#include "layers/shared/cache.h"

#include "layers/shared/session.h"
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

// The limits of each of the 16 folders.
enum { KEEP_SECONDS = 30 * 24 * 3600, MOST_ENTRIES = 512, MOST_BYTES = 64 << 20 };
// What one store does about the entries of release 0.1.0, which lie in the cache's own folder.
enum { MOST_FLAT_NAMES = 4096, MOST_FLAT_REMOVALS = 1024 };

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
    char *entry = size <= MOST_BYTES ? malloc(size) : NULL;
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
static bool is_entry(const char *name)
{
    return strspn(name, "0123456789abcdef") == KEY_SIZE - 1 && starts_with(name + KEY_SIZE - 1, ".clcspv");
}

struct listed_file {
    struct timespec used;
    off_t size;
    char name[KEY_SIZE + sizeof ".clcspv"];
};

static int newest_first(const void *a, const void *b)
{
    const struct timespec *x = &((const struct listed_file *)a)->used;
    const struct timespec *y = &((const struct listed_file *)b)->used;
    return x->tv_sec != y->tv_sec ? (x->tv_sec < y->tv_sec) - (x->tv_sec > y->tv_sec) : (int)(y->tv_nsec - x->tv_nsec);
}

// Keeps the files that were used last, as far as the limits allow, and always `newest`. A draft counts as an entry.
static void trim_folder(const char *folder, const char *newest)
{
    enum { MOST_LISTED = 2 * MOST_ENTRIES };
    struct listed_file *files = calloc(MOST_LISTED, sizeof *files);
    DIR *listing = files ? opendir(folder) : NULL;
    size_t count = 0;
    off_t total = 0;
    for (const struct dirent *entry; listing && count < MOST_LISTED && (entry = readdir(listing));) {
        struct stat status;
        const char *name = entry->d_name;
        if (!(is_entry(name) || starts_with(name, DRAFT_PREFIX)) || strlen(name) >= sizeof files->name ||
            fstatat(dirfd(listing), name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        if (strcmp(name, newest) == 0) {
            total = status.st_size;
            continue;
        }
        files[count] = (struct listed_file){status.st_mtim, .size = status.st_size};
        memcpy(files[count++].name, name, strlen(name) + 1);
    }
    if (count)
        qsort(files, count, sizeof *files, newest_first);
    for (size_t i = 0; i < count; i++) {
        total += total <= MOST_BYTES ? files[i].size : 0;
        if (i + 1 >= MOST_ENTRIES || total > MOST_BYTES || time(NULL) - files[i].used.tv_sec > KEEP_SECONDS)
            unlinkat(dirfd(listing), files[i].name, 0);
    }
    if (listing)
        closedir(listing);
    free(files);
}

// No key of this release finds such an entry.
static void remove_flat_entries(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    const struct dirent *entry = NULL;
    for (int seen = 0, removed = 0;
         seen < MOST_FLAT_NAMES && removed < MOST_FLAT_REMOVALS && (entry = readdir(listing)); seen++) {
        struct stat status;
        const char *name = entry->d_name;
        if (is_entry(name) || (starts_with(name, DRAFT_PREFIX) && fstatat(dirfd(listing), name, &status, 0) == 0 &&
                               time(NULL) - status.st_mtime > KEEP_SECONDS))
            removed += unlinkat(dirfd(listing), name, 0) == 0;
    }
    closedir(listing);
}

static bool find_entry(const char *key, char path[PATH_MAX])
{
    if (!find_folder(path))
        return false;
    snprintf(path + strlen(path), 2 * KEY_SIZE, "/clcspv-%c/%s.clcspv", *key, key);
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
    char *slash = strrchr(path, '/');
    *slash = '\0';
    mkdir(path, 0700);
    *slash = '/';
    store(path, key, messages, data);
    *slash = '\0';
    trim_folder(path, slash + 1);
    remove_flat_entries(dirname(path));
}
