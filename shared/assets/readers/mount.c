// PhysicsFS has one tree for the whole process, and tells letter cases apart. So each mount has a folder of
// its own in that tree, and an index of the folders that have been looked in.
#include "shared/assets/readers/mount.h"

#include "shared/base/hash.h"
#include "shared/base/table.h"

#include <errno.h>
#include <fcntl.h>
#include <physfs.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DEEPEST_PATH 64
#define NO_ARCHIVE "it is no folder, PAK or PK3"

typedef NG_ARRAY(char *) spellings;

/// All that has one path but for its letter case.
typedef struct node {
    spellings spellings;
    NG_ARRAY(uint64_t) children;
    bool is_listed;
} node;

struct ng_mount {
    char *path;
    int descriptor;
    char source[32]; // its name to PhysicsFS, which would take a second mount of one path for the first
    char root[16];
    ng_table nodes; // by a hash of the folder's key and the name; the top is 0
};

/// Held during each call to PhysicsFS, so that a child of fork() never finds that library's own lock taken.
static pthread_mutex_t library_lock = PTHREAD_MUTEX_INITIALIZER;

static void lock(void)
{
    pthread_mutex_lock(&library_lock);
}

static void unlock(void)
{
    pthread_mutex_unlock(&library_lock);
}

static void start_library(void)
{
    pthread_atfork(lock, unlock, unlock);
    PHYSFS_init(NULL);
}

static const char *last_failure(void)
{
    const PHYSFS_ErrorCode code = PHYSFS_getLastErrorCode();
    return code == PHYSFS_ERR_UNSUPPORTED ? NO_ARCHIVE : PHYSFS_getErrorByCode(code);
}

/// The library also reads 7z, ISO and the archives of older games, whatever a file's name is.
static bool has_archive_mark(int descriptor)
{
    char mark[4];
    return pread(descriptor, mark, sizeof(mark), 0) == sizeof(mark) &&
           (memcmp(mark, "PACK", 4) == 0 || memcmp(mark, "PK", 2) == 0);
}

/// -1 on failure. The library would wait for ever on a pipe.
static int open_archive_or_folder(const char *path, ng_error *error)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat facts;
    if (descriptor >= 0 && fstat(descriptor, &facts) == 0 &&
        (S_ISDIR(facts.st_mode) || (S_ISREG(facts.st_mode) && has_archive_mark(descriptor))))
        return descriptor;
    ng_fail(error, "%s: %s", path, descriptor < 0 ? strerror(errno) : NO_ARCHIVE);
    if (descriptor >= 0)
        close(descriptor);
    return -1;
}

ng_mount *ng_mount_open(const char *path, ng_error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_library);
    const int descriptor = open_archive_or_folder(path, error);
    if (descriptor < 0)
        return NULL;
    ng_mount *mount = ng_alloc(1, sizeof(*mount));
    *mount = (ng_mount){ng_text_copy(ng_text_of(path)), descriptor, .nodes = NG_TABLE_OF(node)};
    snprintf(mount->source, sizeof(mount->source), "/proc/self/fd/%d", descriptor);
    snprintf(mount->root, sizeof(mount->root), "%d", descriptor);
    NG_PUSH(((node *)ng_table_put(&mount->nodes, 0))->spellings, ng_text_copy(ng_text_of("")));
    lock();
    const bool is_mounted = PHYSFS_isInit() && PHYSFS_mount(mount->source, mount->root, true);
    if (!is_mounted)
        ng_fail(error, "%s: %s", path, last_failure());
    unlock();
    if (!is_mounted)
        ng_mount_close(mount);
    return is_mounted ? mount : NULL;
}

void ng_mount_close(ng_mount *mount)
{
    if (mount == NULL)
        return;
    lock();
    if (PHYSFS_isInit())
        PHYSFS_unmount(mount->source);
    unlock();
    close(mount->descriptor);
    for (size_t i = 0; i < mount->nodes.count; i++) {
        node *each = ng_table_at(&mount->nodes, i);
        NG_EACH (char *, spelling, each->spellings)
            free(*spelling);
        free(each->spellings.items);
        free(each->children.items);
    }
    ng_table_free(&mount->nodes);
    free(mount->path);
    free(mount);
}

const char *ng_mount_path(const ng_mount *mount)
{
    return mount->path;
}

static char *join(const char *folder, const char *name)
{
    ng_buffer path = {0};
    ng_buffer_print(&path, "%s%s%s", folder, folder[0] != '\0' && name[0] != '\0' ? "/" : "", name);
    return path.items;
}

static PHYSFS_FileType type_of(const ng_mount *mount, const char *path)
{
    char *whole = join(mount->root, path);
    PHYSFS_Stat facts;
    lock();
    const bool exists = PHYSFS_stat(whole, &facts);
    unlock();
    free(whole);
    return exists ? facts.filetype : PHYSFS_FILETYPE_OTHER;
}

static PHYSFS_EnumerateCallbackResult note_name(void *names, const char *folder, const char *name)
{
    (void)folder;
    NG_PUSH(*(spellings *)names, ng_text_copy(ng_text_of(name)));
    return PHYSFS_ENUM_OK;
}

static int compare_names(const void *a, const void *b)
{
    const int order = strcasecmp(*(char *const *)a, *(char *const *)b);
    return order != 0 ? order : strcmp(*(char *const *)a, *(char *const *)b);
}

static uint64_t child_key(uint64_t folder, ng_text name)
{
    return ng_hash(folder, ng_text_hash(name));
}

static node *node_at(const ng_mount *mount, uint64_t key)
{
    return ng_table_find(&mount->nodes, key);
}

static void list_spelling(ng_mount *mount, uint64_t key, const char *folder)
{
    spellings names = {0};
    char *whole = join(mount->root, folder);
    lock();
    PHYSFS_enumerate(whole, note_name, &names);
    unlock();
    NG_SORT(names, compare_names);
    NG_EACH (char *, name, names) {
        const uint64_t own_key = child_key(key, ng_text_of(*name));
        node *child = ng_table_put(&mount->nodes, own_key);
        NG_PUSH(child->spellings, join(folder, *name));
        if (child->spellings.count == 1)
            NG_PUSH(node_at(mount, key)->children, own_key);
        free(*name);
    }
    free(names.items);
    free(whole);
}

static void list(ng_mount *mount, uint64_t key)
{
    const node before = *node_at(mount, key);
    node_at(mount, key)->is_listed = true;
    for (size_t i = 0; i < before.spellings.count && !before.is_listed; i++)
        if (type_of(mount, before.spellings.items[i]) == PHYSFS_FILETYPE_DIRECTORY)
            list_spelling(mount, key, before.spellings.items[i]);
}

static ng_text take_name(ng_text *path)
{
    ng_text name = {path->start, 0};
    while (name.length < path->length && name.start[name.length] != '/' && name.start[name.length] != '\\')
        name.length++;
    *path = ng_text_skip(*path, name.length + (name.length < path->length));
    return name;
}

/// False if nothing is there.
static bool walk(ng_mount *mount, ng_text path, uint64_t *key)
{
    uint64_t keys[DEEPEST_PATH] = {0};
    size_t depth = 0;
    while (path.length > 0) {
        const ng_text name = take_name(&path);
        if (name.length == 0 || ng_text_is(name, "."))
            continue;
        const bool goes_up = ng_text_is(name, "..");
        if (goes_up ? depth == 0 : depth + 1 == DEEPEST_PATH)
            return false;
        if (!goes_up) {
            list(mount, keys[depth]);
            keys[depth + 1] = child_key(keys[depth], name);
        }
        depth = goes_up ? depth - 1 : depth + 1;
        if (node_at(mount, keys[depth]) == NULL)
            return false;
    }
    *key = keys[depth];
    return true;
}

/// The one that is spelt as `wanted`, or else the first. NULL if there is none of that type.
static const char *spelling_of(const ng_mount *mount, uint64_t key, PHYSFS_FileType type, ng_text wanted)
{
    const char *found = NULL;
    NG_EACH (char *const, path, node_at(mount, key)->spellings)
        if ((found == NULL ||
             (strlen(*path) == wanted.length && memcmp(*path, wanted.start, wanted.length) == 0)) &&
            type_of(mount, *path) == type)
            found = *path;
    return found;
}

ng_mounted_file ng_mount_find(ng_mount *mount, ng_text path)
{
    uint64_t key = 0;
    return (ng_mounted_file){
        mount, walk(mount, path, &key) ? spelling_of(mount, key, PHYSFS_FILETYPE_REGULAR, path) : NULL};
}

bool ng_mount_has_folder(ng_mount *mount, ng_text path)
{
    uint64_t key = 0;
    return walk(mount, path, &key) && spelling_of(mount, key, PHYSFS_FILETYPE_DIRECTORY, path) != NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the caller asks
static void visit_folder(ng_mount *mount, uint64_t key, int depth, ng_mount_visitor *visit, void *context)
{
    list(mount, key);
    for (size_t i = 0; i < node_at(mount, key)->children.count; i++) {
        const uint64_t child = node_at(mount, key)->children.items[i];
        const char *path = spelling_of(mount, child, PHYSFS_FILETYPE_REGULAR, ng_text_of(""));
        if (path != NULL)
            visit(context, mount, path);
        else if (depth > 0)
            visit_folder(mount, child, depth - 1, visit, context);
    }
}

void ng_mount_visit(ng_mount *mount, ng_text folder, int depth, ng_mount_visitor *visit, void *context)
{
    uint64_t key = 0;
    if (walk(mount, folder, &key))
        visit_folder(mount, key, depth, visit, context);
}

static bool read_open_file(PHYSFS_File *file, uint64_t offset, uint64_t size, ng_buffer *bytes,
                           ng_error *error)
{
    const PHYSFS_sint64 length = PHYSFS_fileLength(file);
    size = size == UINT64_MAX ? (uint64_t)length : size;
    if (length < 0 || offset > (uint64_t)length || size > (uint64_t)length - offset)
        return ng_fail(error, "it is cut short");
    if (size > (uint64_t)NG_LARGEST_ASSET_FILE_MIB << 20)
        return ng_fail(error, "it is larger than the limit of %d MiB", NG_LARGEST_ASSET_FILE_MIB);
    NG_RESERVE(*bytes, bytes->count + size + 1);
    const bool is_read = PHYSFS_seek(file, offset) &&
                         PHYSFS_readBytes(file, bytes->items + bytes->count, size) == (PHYSFS_sint64)size;
    bytes->count += is_read ? size : 0;
    bytes->items[bytes->count] = '\0';
    return is_read || ng_fail(error, "it is cut short or damaged");
}

bool ng_mounted_file_read_range(ng_mounted_file file, uint64_t offset, uint64_t size, ng_buffer *bytes,
                                ng_error *error)
{
    char *whole = join(file.mount->root, file.path);
    lock();
    PHYSFS_File *opened = PHYSFS_openRead(whole);
    const bool is_read = opened != NULL ? read_open_file(opened, offset, size, bytes, error)
                                        : ng_fail(error, "%s", last_failure());
    if (opened != NULL)
        PHYSFS_close(opened);
    unlock();
    free(whole);
    return is_read;
}

bool ng_mounted_file_read(ng_mounted_file file, ng_buffer *bytes, ng_error *error)
{
    return ng_mounted_file_read_range(file, 0, UINT64_MAX, bytes, error);
}

bool ng_mounted_file_blame(ng_mounted_file file, ng_error *error)
{
    const ng_error cause = *error;
    return ng_fail(error, "%s/%s: %.512s", file.mount->path, file.path, cause.message);
}
