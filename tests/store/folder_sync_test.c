// A new name is on the disk only once its folder has been synced.
#include "server/store/backups.h"
#include "shared/os/file.h"
#include "tests/support/hosts.h"

#include <errno.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

HOSTING_SUITE(folder_sync);

static struct {
    const char *path; // in the folder "sub"
    bool was_synced;  // that folder, at a time when the file had its name
    int failure;      // the errno that syncing a folder gives
} spy;

/// Takes the place of the system's in the whole test program, and does nothing more until a test sets a path.
int fsync(int fd)
{
    struct stat synced;
    struct stat folder;
    if (spy.path != NULL && fstat(fd, &synced) == 0 && stat("sub", &folder) == 0 &&
        synced.st_ino == folder.st_ino) {
        spy.was_synced = ng_file_exists(spy.path);
        errno = spy.failure;
        return spy.failure != 0 ? -1 : 0;
    }
    return (int)syscall(SYS_fsync, fd);
}

static void watch(const char *path)
{
    mkdir("sub", 0700);
    spy.path = path;
    spy.was_synced = false;
}

Test(folder_sync, follows_an_export_and_a_new_key)
{
    ng_error error;
    watch("sub/a.map");
    cr_assert(ng_file_write("sub/a.map", ng_text_of("a"), &error) && spy.was_synced);
    cr_assert_eq(symlink("sub/a.map", "link.map"), 0);
    watch("sub/a.map");
    cr_assert(ng_file_write("link.map", ng_text_of("b"), &error) && spy.was_synced,
              "the folder of the real file");
    watch("sub/a.key");
    cr_assert(ng_file_create_private("sub/a.key", ng_text_of("c"), &error) && spy.was_synced);
}

Test(folder_sync, follows_a_backup_and_a_kept_copy)
{
    ng_database db;
    ng_database_open(&db, NULL, "sub/w.db");
    watch("sub/w.db.backup-1");
    cr_assert(ng_backups_rotate(&db, 2) && spy.was_synced);
    watch("sub/w.db.kept");
    char *copy = ng_backups_keep(&db, db.path, "kept");
    cr_assert(copy != NULL && spy.was_synced);
    free(copy);
    ng_database_close(&db);
}

Test(folder_sync, fails_the_write_if_the_disk_does_but_not_where_folders_cannot_be_synced)
{
    ng_error error;
    watch("sub/a.map");
    spy.failure = EINVAL;
    cr_assert(ng_file_write("sub/a.map", ng_text_of("a"), &error));
    spy.failure = EIO;
    cr_assert_not(ng_file_write("sub/a.map", ng_text_of("b"), &error));
    assert_mentions(error.message, "cannot write sub/a.map");
}
