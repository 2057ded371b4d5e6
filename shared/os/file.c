#include "shared/os/file.h"

#include "shared/os/encoding.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define CHUNK ((size_t)1 << 16)
#define MOST_TEMPORARY_NAMES 100

bool ng_file_read(const char *path, ng_buffer *bytes, ng_error *error)
{
    const size_t limit = (size_t)NG_LARGEST_FILE_MIB << 20;
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        return ng_fail(error, "%s: %s", path, strerror(errno));
    struct stat facts;
    const size_t size =
        fstat(fileno(file), &facts) == 0 && S_ISREG(facts.st_mode) ? (size_t)facts.st_size : 0;
    // A pipe has no size, so it is read until it ends.
    for (size_t wanted = size + 1; size <= limit && bytes->count <= limit && !feof(file) && !ferror(file);
         wanted = CHUNK) {
        NG_RESERVE(*bytes, bytes->count + wanted + 1);
        bytes->count += fread(bytes->items + bytes->count, 1, wanted, file);
    }
    const int cause = ferror(file) ? errno : 0;
    fclose(file);
    ng_buffer_add(bytes, ng_text_of(""));
    if (cause != 0)
        return ng_fail(error, "%s: %s", path, strerror(cause));
    return (size <= limit && bytes->count <= limit) ||
           ng_fail(error, "%s: larger than the limit of %d MiB", path, NG_LARGEST_FILE_MIB);
}

static char *with_plain_line_ends(ng_text text)
{
    char *plain = ng_alloc(text.length + 1, 1);
    size_t kept = 0;
    for (const char *at = text.start; at < text.start + text.length; at++)
        if (*at != '\r' || ng_ends_line(at))
            plain[kept++] = (char)(*at == '\r' ? '\n' : *at);
    return plain;
}

char *ng_file_read_text(const char *path, ng_error *error)
{
    ng_buffer bytes = {0};
    ng_buffer room = {0};
    ng_text text;
    const bool is_text = ng_file_read(path, &bytes, error) &&
                         ng_text_from_file(path, ng_buffer_text(&bytes), &room, &text, error);
    char *plain = is_text ? with_plain_line_ends(ng_text_body(text)) : NULL;
    free(bytes.items);
    free(room.items);
    return plain;
}

/// These return 0 or an errno.
static int write_and_close(int file, ng_text bytes, bool syncs)
{
    FILE *stream = fdopen(file, "w");
    const bool is_written = stream != NULL && fwrite(bytes.start, 1, bytes.length, stream) == bytes.length &&
                            fflush(stream) == 0 && (!syncs || fsync(file) == 0);
    const int cause = is_written ? 0 : errno;
    return (stream != NULL ? fclose(stream) : close(file)) != 0 && is_written ? errno : cause;
}

static int sync_folder_of(const char *path)
{
    char *name = ng_file_beside(path, ng_text_of("."));
    const int folder = open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const int cause = folder < 0 || fsync(folder) != 0 ? errno : 0;
    if (folder >= 0)
        close(folder);
    free(name);
    // Nothing can sync a folder that may only be written, nor one on some network file systems.
    return cause == EACCES || cause == EINVAL ? 0 : cause;
}

int ng_file_rename(const char *from, const char *to)
{
    return rename(from, to) != 0 ? errno : sync_folder_of(to);
}

static int replace(const char *path, const struct stat *old, ng_text bytes)
{
    ng_buffer temporary = {0};
    int file = -1;
    for (int attempt = 0; file < 0 && attempt < MOST_TEMPORARY_NAMES && (attempt == 0 || errno == EEXIST);
         attempt++) {
        temporary.count = 0;
        ng_buffer_print(&temporary, "%s.%ld-%d.part", path, (long)getpid(), attempt);
        file = open(temporary.items, O_WRONLY | O_CREAT | O_EXCL, 0666);
    }
    if (file >= 0 && old != NULL)
        fchmod(file, old->st_mode & 0777);
    int cause = file < 0 ? errno : write_and_close(file, bytes, true);
    if (cause == 0)
        cause = ng_file_rename(temporary.items, path);
    if (cause != 0 && file >= 0)
        unlink(temporary.items);
    free(temporary.items);
    return cause;
}

bool ng_file_write(const char *path, ng_text bytes, ng_error *error)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    int cause = 0;
    if (exists && !S_ISREG(old.st_mode)) { // a pipe or a device must not be replaced
        const int file = open(path, O_WRONLY);
        cause = file < 0 ? errno : write_and_close(file, bytes, false);
    } else {
        char *linked = realpath(path, NULL);
        cause = exists && access(path, W_OK) != 0
                    ? errno
                    : replace(linked != NULL ? linked : path, exists ? &old : NULL, bytes);
        free(linked);
    }
    return cause == 0 || ng_fail(error, "cannot write %s: %s", path, strerror(cause));
}

bool ng_file_create(const char *path, ng_text bytes, ng_error *error)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    const int cause = file < 0 ? errno : write_and_close(file, bytes, true);
    if (cause != 0 && file >= 0)
        unlink(path);
    if (cause == EEXIST)
        return ng_fail(error, "%s exists already, and is left as it is; name another file", path);
    return cause == 0 || ng_fail(error, "cannot write %s: %s", path, strerror(cause));
}

bool ng_file_create_private(const char *path, ng_text bytes, ng_error *error)
{
    ng_buffer temporary = {0};
    ng_buffer_print(&temporary, "%s.XXXXXX", path);
    const int file = mkstemp(temporary.items);
    int cause = file < 0 ? errno : write_and_close(file, bytes, true);
    if (cause == 0 && link(temporary.items, path) != 0 && errno != EEXIST &&
        rename(temporary.items, path) != 0)
        cause = errno; // not every file system has links
    if (file >= 0)
        unlink(temporary.items);
    if (cause == 0)
        cause = sync_folder_of(path);
    free(temporary.items);
    return cause == 0 || ng_fail(error, "cannot write %s: %s", path, strerror(cause));
}

bool ng_file_append(const char *path, ng_text bytes, ng_error *error)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_APPEND, 0666);
    const int cause = file < 0 ? errno : write_and_close(file, bytes, false);
    return cause == 0 || ng_fail(error, "cannot write %s: %s", path, strerror(cause));
}

void ng_file_allow_many(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

bool ng_file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

ng_occupant ng_file_occupant(const char *path, const char *mark)
{
    struct stat facts;
    // Reading a pipe or a terminal would wait for ever.
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size == 0)
        return NG_OCCUPANT_NONE;
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        return NG_OCCUPANT_OTHER;
    bool is_marked = true;
    for (int byte; is_marked && *mark != '\0' && (byte = fgetc(file)) != EOF; mark++)
        is_marked = byte == (uint8_t)*mark;
    fclose(file);
    return is_marked ? NG_OCCUPANT_MARKED : NG_OCCUPANT_OTHER;
}

bool ng_file_check_same_type(const char *path, const char *ending, const char *mark, ng_error *error)
{
    return path == NULL || ng_file_has_ending(path, ending) ||
           ng_file_occupant(path, mark) != NG_OCCUPANT_OTHER ||
           ng_fail(error, "%s exists and is no %s file, so it is left as it is; name another", path, ending);
}

bool ng_file_has_ending(const char *path, const char *ending)
{
    return ng_text_ends_with(ng_text_of(path), ending);
}

bool ng_file_is_same(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

char *ng_file_beside(const char *origin, ng_text path)
{
    const size_t folder = ng_text_starts_with(path, "/") ? 0 : (size_t)(ng_file_name(origin) - origin);
    char *joined = ng_alloc(folder + path.length + 1, 1);
    memcpy(joined, origin, folder);
    memcpy(joined + folder, path.start, path.length);
    return joined;
}

const char *ng_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

ng_text ng_file_stem(const char *path)
{
    const char *name = ng_file_name(path);
    const char *dot = strrchr(name, '.');
    return (ng_text){name, dot != NULL && dot != name ? (size_t)(dot - name) : strlen(name)};
}

char *ng_path_absolute(const char *path)
{
    char *folder = ng_file_beside(path, ng_text_of("."));
    char *whole = realpath(folder, NULL);
    ng_buffer result = {0};
    if (whole != NULL)
        ng_buffer_print(&result, "%s/%s", strcmp(whole, "/") != 0 ? whole : "", ng_file_name(path));
    else
        ng_buffer_print(&result, "%s", path);
    free(whole);
    free(folder);
    return result.items;
}
