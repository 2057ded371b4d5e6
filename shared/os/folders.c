#include "shared/os/folders.h"

#include "shared/base/buffer.h"

#include <errno.h>
#include <pwd.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/// The specification says to ignore a relative path.
static const char *absolute_setting(const char *name)
{
    const char *value = getenv(name);
    return value != NULL && value[0] == '/' ? value : NULL;
}

static const char *home_folder(void)
{
    if (absolute_setting("HOME") != NULL)
        return absolute_setting("HOME");
    const struct passwd *user = getpwuid(geteuid());
    return user != NULL ? user->pw_dir : NULL;
}

static bool make_folders_above(char *path, ng_error *error)
{
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        const bool is_there = access(path, F_OK) == 0 || mkdir(path, 0700) == 0 || errno == EEXIST ||
                              ng_fail(error, "cannot make the folder %s: %s", path, strerror(errno));
        *slash = '/';
        if (!is_there)
            return false;
    }
    return true;
}

static char *user_path(const char *setting, const char *usual, const char *name, ng_error *error)
{
    const char *chosen = absolute_setting(setting);
    const char *base = chosen != NULL ? chosen : home_folder();
    if (base == NULL) {
        ng_fail(error, "this user has no home folder; set %s", setting);
        return NULL;
    }
    ng_buffer path = {0};
    ng_buffer_print(&path, "%s%s/netgizmo/%s", base, chosen != NULL ? "" : usual, name);
    if (make_folders_above(path.items, error))
        return path.items;
    free(path.items);
    return NULL;
}

char *ng_data_path(const char *name, ng_error *error)
{
    return user_path("XDG_DATA_HOME", "/.local/share", name, error);
}

char *ng_cache_path(const char *name, ng_error *error)
{
    return user_path("XDG_CACHE_HOME", "/.cache", name, error);
}

char *ng_config_path(const char *name, ng_error *error)
{
    return user_path("XDG_CONFIG_HOME", "/.config", name, error);
}

char *ng_runtime_folder(ng_error *error)
{
    const char *base = absolute_setting("XDG_RUNTIME_DIR");
    ng_buffer path = {0};
    if (base != NULL)
        ng_buffer_print(&path, "%s/netgizmo", base);
    else
        ng_buffer_print(&path, "/tmp/netgizmo-%lu", (unsigned long)geteuid());
    struct stat facts;
    if ((mkdir(path.items, 0700) != 0 && errno != EEXIST) || lstat(path.items, &facts) != 0)
        ng_fail(error, "cannot make the folder %s: %s", path.items, strerror(errno));
    else if (!S_ISDIR(facts.st_mode) || facts.st_uid != geteuid() || (facts.st_mode & 077) != 0)
        ng_fail(error, "%s must be a folder of this user's that nobody else can enter", path.items);
    else
        return path.items;
    free(path.items);
    return NULL;
}
