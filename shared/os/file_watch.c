#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for leases

#include "shared/os/file_watch.h"

#include "shared/base/hash.h"
#include "shared/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

uint64_t ng_file_version(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    const uint64_t facts[] = {status.st_dev, status.st_ino, (uint64_t)status.st_size,
                              (uint64_t)status.st_ctim.tv_sec, (uint64_t)status.st_ctim.tv_nsec};
    uint64_t stamp = 0;
    for (size_t i = 0; i < NG_COUNT(facts); i++)
        stamp = ng_hash(stamp, facts[i]);
    return stamp | 1;
}

/// The system gives a lease for reading only while nobody has the file open for writing. If someone opens it
/// before the lease is closed a signal comes, so that is set to one which is ignored.
bool ng_file_is_open_for_writing(const char *path)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    const bool is_open =
        fcntl(file, F_SETSIG, SIGURG) == 0 && fcntl(file, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
    close(file);
    return is_open;
}

bool ng_file_watch_has_settled(ng_file_watch *watch, const char *path, ng_time now)
{
    const uint64_t stamp = ng_file_version(path);
    if (stamp != watch->stamp)
        *watch = (ng_file_watch){stamp, now};
    return stamp != 0 && now - watch->changed_at >= NG_SETTLING_TIME && !ng_file_is_open_for_writing(path);
}
