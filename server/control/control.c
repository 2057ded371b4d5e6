#include "server/control/control.h"

#include "shared/os/clock.h"
#include "shared/os/folders.h"
#include "shared/os/local_socket.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define LONGEST_REQUEST 8192
#define TIMEOUT (30 * NG_SECOND)

typedef struct call {
    int socket; // negative while the slot is free
    ng_time active_at;
    char input[LONGEST_REQUEST];
    size_t input_size;
    ng_request *request; // while it is being worked on...
    char *answer;        // ...and then
    size_t answer_size, sent;
} call;

struct ng_control_socket {
    const ng_control_target *target;
    char *path;
    int listener;
    call calls[NG_CONTROL_CALLS];
};

static char *default_path(const ng_server *server, ng_error *error)
{
    char *folder = ng_runtime_folder(error);
    ng_buffer path = {0};
    if (folder != NULL)
        ng_buffer_print(&path, "%s/%s.sock", folder, ng_address_format(ng_server_address(server)).text);
    free(folder);
    return path.items;
}

ng_control_socket *ng_control_open(const char *path, const ng_control_target *target, ng_error *error)
{
    char *chosen =
        path != NULL ? ng_text_copy(ng_text_of(path)) : default_path(target->hosting->server, error);
    const int listener = chosen != NULL ? ng_local_listen(chosen) : -1;
    if (listener < 0) {
        if (chosen != NULL)
            ng_fail(error, "cannot listen on %s: %s", chosen,
                    errno == EADDRINUSE ? "another server does, or it is not a socket" : strerror(errno));
        free(chosen);
        return NULL;
    }
    ng_control_socket *control = ng_alloc(1, sizeof(*control));
    control->target = target;
    control->path = chosen;
    control->listener = listener;
    for (size_t i = 0; i < NG_CONTROL_CALLS; i++)
        control->calls[i].socket = -1;
    return control;
}

static void close_call(call *c)
{
    close(c->socket);
    free(c->answer);
    *c = (call){.socket = -1};
}

/// These three return whether the connection stays open.
static bool read_request(call *c, const ng_control_target *target)
{
    const ssize_t size = recv(c->socket, c->input + c->input_size, sizeof(c->input) - c->input_size, 0);
    if (size < 0)
        return errno == EAGAIN || errno == EINTR;
    c->input_size += (size_t)size;
    if (c->input_size > 0 &&
        (size == 0 || c->input_size == sizeof(c->input) || memchr(c->input, '\n', c->input_size) != NULL))
        c->request = ng_request_start(target, (ng_text){c->input, c->input_size});
    return c->input_size > 0;
}

static bool take_answer(call *c, ng_time now)
{
    json_t *answer = ng_request_advance(c->request);
    c->active_at = now;
    if (answer == NULL)
        return true;
    c->request = NULL;
    c->answer = json_dumps(answer, JSON_COMPACT | JSON_REAL_PRECISION(12));
    json_decref(answer);
    if (c->answer == NULL)
        return false;
    c->answer_size = strlen(c->answer) + 1;
    c->answer[c->answer_size - 1] = '\n';
    return true;
}

static bool write_answer(call *c, ng_time now)
{
    const ssize_t size = send(c->socket, c->answer + c->sent, c->answer_size - c->sent, MSG_NOSIGNAL);
    if (size < 0)
        return errno == EAGAIN || errno == EINTR;
    c->sent += (size_t)size;
    c->active_at = now;
    return c->sent < c->answer_size;
}

static void advance(call *c, const ng_control_target *target, ng_time now)
{
    const bool stays_open = (c->request != NULL || c->answer != NULL || read_request(c, target)) &&
                            (c->request == NULL || take_answer(c, now)) &&
                            (c->answer == NULL || write_answer(c, now));
    if (!stays_open || now - c->active_at > TIMEOUT)
        close_call(c);
}

void ng_control_update(ng_control_socket *control, ng_time now)
{
    bool may_accept = true;
    for (size_t i = 0; control != NULL && i < NG_CONTROL_CALLS; i++) {
        call *c = &control->calls[i];
        if (c->socket < 0 && may_accept) {
            c->socket = ng_local_accept(control->listener);
            c->active_at = now;
            may_accept = c->socket >= 0;
        }
        if (c->socket >= 0)
            advance(c, control->target, now);
    }
}

bool ng_control_describe(const ng_control_socket *control, struct pollfd waits[NG_CONTROL_DESCRIPTORS])
{
    bool is_busy = false;
    waits[NG_CONTROL_CALLS] = (struct pollfd){.fd = -1, .events = POLLIN};
    for (size_t i = 0; i < NG_CONTROL_CALLS; i++) {
        waits[i] = (struct pollfd){.fd = -1};
        const call *c = control != NULL ? &control->calls[i] : NULL;
        if (c != NULL && c->socket < 0) // with no slot free, a new caller has to wait
            waits[NG_CONTROL_CALLS].fd = control->listener;
        else if (c != NULL && c->request == NULL)
            waits[i] = (struct pollfd){.fd = c->socket, .events = c->answer != NULL ? POLLOUT : POLLIN};
        is_busy = is_busy || (c != NULL && c->request != NULL);
    }
    return is_busy;
}

void ng_control_close(ng_control_socket *control)
{
    if (control == NULL)
        return;
    unlink(control->path);
    close(control->listener);
    for (call *c = control->calls; c < control->calls + NG_CONTROL_CALLS; c++) {
        for (; c->request != NULL; ng_clock_sleep(NG_MILLISECOND)) {
            ng_server_update(control->target->hosting->server, ng_clock_now());
            advance(c, control->target, c->active_at);
        }
        if (c->socket >= 0)
            close_call(c);
    }
    free(control->path);
    free(control);
}
