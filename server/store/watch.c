#include "server/store/watch.h"

#include <sys/inotify.h>
#include <unistd.h>

ng_watch ng_watch_begin(int file, const char *path)
{
    // The file's time hides what is written during a commit of ours, but the writer has yet to close it.
    ng_watch watch = {file, .closings = inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
    if (watch.closings >= 0)
        inotify_add_watch(watch.closings, path, IN_CLOSE_WRITE);
    ng_watch_accept(&watch);
    return watch;
}

void ng_watch_end(const ng_watch *watch)
{
    if (watch->closings >= 0)
        close(watch->closings);
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool ng_facts_equal(const struct stat *a, const struct stat *b)
{
    return is_same_file(a, b) && a->st_size == b->st_size && a->st_mtim.tv_sec == b->st_mtim.tv_sec &&
           a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

bool ng_watch_is_at(const ng_watch *watch, const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && is_same_file(&facts, &watch->facts);
}

bool ng_watch_is_suspect(ng_watch *watch)
{
    for (struct inotify_event event;
         watch->closings >= 0 && read(watch->closings, &event, sizeof(event)) > 0;)
        watch->was_closed = true;
    struct stat facts;
    return watch->was_closed || fstat(watch->file, &facts) != 0 || !ng_facts_equal(&facts, &watch->facts);
}

void ng_watch_clear(ng_watch *watch)
{
    watch->was_closed = false;
    ng_watch_accept(watch);
}

void ng_watch_accept(ng_watch *watch)
{
    fstat(watch->file, &watch->facts);
}
