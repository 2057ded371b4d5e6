// For accept4() and a peer's credentials.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include "shared/os/local_socket.h"

#include "shared/os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define BACKLOG 16

static void close_quietly(int descriptor)
{
    const int cause = errno;
    if (descriptor >= 0)
        close(descriptor);
    errno = cause;
}

/// An address holds only 107 bytes, so a longer path goes by way of its open folder.
static bool reach(int socket, const char *path, bool binds)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const size_t room = sizeof(address.sun_path);
    int folder = -1;
    if ((size_t)snprintf(address.sun_path, room, "%s", path) >= room) {
        char *above = ng_file_beside(path, ng_text_of("."));
        folder = open(above, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        free(above);
        if (folder < 0)
            return false;
        if ((size_t)snprintf(address.sun_path, room, "/proc/self/fd/%d/%s", folder, ng_file_name(path)) >=
            room) {
            close(folder);
            errno = ENAMETOOLONG;
            return false;
        }
    }
    const struct sockaddr *generic = (const struct sockaddr *)&address;
    const int result =
        binds ? bind(socket, generic, sizeof(address)) : connect(socket, generic, sizeof(address));
    close_quietly(folder);
    return result == 0;
}

int ng_local_connect(const char *path)
{
    const int made = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (made >= 0 && reach(made, path, false))
        return made;
    close_quietly(made);
    return -1;
}

static void remove_if_dead(const char *path)
{
    struct stat facts;
    if (lstat(path, &facts) != 0 || !S_ISSOCK(facts.st_mode))
        return;
    const int probe = ng_local_connect(path);
    if (probe < 0 && errno == ECONNREFUSED)
        unlink(path);
    close_quietly(probe);
}

int ng_local_listen(const char *path)
{
    remove_if_dead(path);
    const int made = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    // Nobody can connect before it listens.
    if (made >= 0 && reach(made, path, true) && chmod(path, 0600) == 0 && listen(made, BACKLOG) == 0)
        return made;
    close_quietly(made);
    return -1;
}

int ng_local_accept(int listener)
{
    const int made = accept4(listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    struct ucred peer;
    socklen_t size = sizeof(peer);
    if (made >= 0 && getsockopt(made, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
        (peer.uid == geteuid() || peer.uid == 0))
        return made;
    close_quietly(made);
    return -1;
}
