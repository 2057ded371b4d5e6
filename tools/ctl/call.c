#include "tools/ctl/call.h"

#include "shared/os/file.h"
#include "shared/os/folders.h"
#include "shared/os/local_socket.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define TIMEOUT_SECONDS 120
#define SEARCH_TIMEOUT_SECONDS 3
#define CHUNK ((size_t)1 << 16)

/// Returns 0 or an errno.
static int exchange(int socket, const json_t *request, int seconds, ng_buffer *reply)
{
    const struct timeval timeout = {.tv_sec = seconds};
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof(timeout));
    char *line = json_dumps(request, JSON_COMPACT);
    ssize_t size = send(socket, line, strlen(line), MSG_NOSIGNAL);
    free(line);
    shutdown(socket, SHUT_WR);
    while (size > 0) {
        NG_RESERVE(*reply, reply->count + CHUNK);
        size = recv(socket, reply->items + reply->count, CHUNK, 0);
        reply->count += size > 0 ? (size_t)size : 0;
    }
    return size < 0 ? errno : 0;
}

static json_t *call(const char *path, json_t *request, int seconds, ng_error *error)
{
    ng_buffer reply = {0};
    const int socket = ng_local_connect(path);
    const int cause = socket < 0 ? errno : exchange(socket, request, seconds, &reply);
    json_t *answer = reply.count > 0 ? json_loadb(reply.items, reply.count, 0, NULL) : NULL;
    if (socket >= 0)
        close(socket);
    free(reply.items);
    json_decref(request);
    const char *refusal = json_string_value(json_object_get(answer, "error"));
    const bool was_partly_done = json_object_get(answer, "message") != NULL;
    if (json_is_object(answer) && (refusal == NULL || was_partly_done))
        return answer;
    if (refusal != NULL)
        ng_fail(error, "%s", refusal);
    else if (cause == EAGAIN)
        ng_fail(error, "the server at %s has not answered in %d s", path, seconds);
    else
        ng_fail(error, "no server answers at %s: %s", path,
                cause != 0 ? strerror(cause) : "it hung up, as it does on anyone but its owner");
    json_decref(answer);
    return NULL;
}

json_t *ng_call(const char *path, json_t *request, ng_error *error)
{
    return call(path, request, TIMEOUT_SECONDS, error);
}

static bool is_listening(const char *path)
{
    const int socket = ng_local_connect(path);
    if (socket >= 0)
        close(socket);
    return socket >= 0;
}

static bool serves(const char *path, const char *world)
{
    ng_error unused;
    json_t *status = call(path, json_pack("{ss}", "command", "status"), SEARCH_TIMEOUT_SECONDS, &unused);
    const char *served = json_string_value(json_object_get(status, "world"));
    const bool is_same = served != NULL && ng_file_is_same(served, world);
    json_decref(status);
    return is_same;
}

/// A socket there is named ADDRESS:PORT.sock.
static bool matches(const char *path, const ng_server_choice *choice)
{
    const char *colon = strrchr(ng_file_name(path), ':');
    return colon != NULL && (choice->port == 0 || strtoll(colon + 1, NULL, 10) == choice->port) &&
           (choice->world != NULL ? serves(path, choice->world) : is_listening(path));
}

static char *search(const char *folder, const ng_server_choice *choice, ng_error *error)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    ng_buffer found = {0};
    ng_buffer addresses = {0};
    int matching = 0;
    for (int i = 0; i < count; i++) {
        ng_buffer path = {0};
        ng_buffer_print(&path, "%s/%s", folder, entries[i]->d_name);
        if (matches(path.items, choice)) {
            const ng_text address = ng_file_stem(path.items);
            ng_buffer_print(&addresses, "%s%.*s", matching++ > 0 ? ", " : "", (int)address.length,
                            address.start);
            found.count = 0;
            ng_buffer_add(&found, ng_buffer_text(&path));
        }
        free(path.items);
        free(entries[i]);
    }
    free(entries);
    if (matching > 1)
        ng_fail(error, "there are servers at %s; choose one with --port or --world", addresses.items);
    else if (matching == 0)
        ng_fail(error,
                "no %sserver of this user's is running, going by %s; for one that was started with "
                "--control, give that here too",
                choice->port != 0 || choice->world != NULL ? "such " : "", folder);
    free(addresses.items);
    if (matching == 1)
        return found.items;
    free(found.items);
    return NULL;
}

char *ng_call_find(const ng_server_choice *choice, ng_error *error)
{
    if (choice->control != NULL)
        return ng_text_copy(ng_text_of(choice->control));
    char *folder = ng_runtime_folder(error);
    char *path = folder != NULL ? search(folder, choice, error) : NULL;
    free(folder);
    return path;
}
