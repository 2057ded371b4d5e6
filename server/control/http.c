#include "server/control/http.h"

#include "server/control/metrics.h"
#include "shared/os/clock.h"

#include <errno.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <string.h>

#define MOST_CONNECTIONS 64U
#define MOST_FROM_ONE_ADDRESS 16U
#define IDLE_SECONDS 10U

struct ng_http {
    const ng_control_target *target;
    struct MHD_Daemon *daemon;
    ng_address address;
    int events; // an epoll descriptor, of all its sockets
};

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status, const char *text)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(text), (char *)text, MHD_RESPMEM_MUST_COPY);
    if (response == NULL)
        return MHD_NO;
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE,
                            "text/plain; version=0.0.4; charset=utf-8");
    MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, "GET, HEAD");
    const enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result respond_with_metrics(struct MHD_Connection *connection,
                                            const ng_control_target *target)
{
    json_t *metrics = ng_metrics_of_server(target->hosting->server, ng_clock_now() - target->started_at);
    ng_buffer text = {0};
    ng_metrics_write(metrics, &text);
    json_decref(metrics);
    const enum MHD_Result result = respond(connection, MHD_HTTP_OK, text.items);
    free(text.items);
    return result;
}

static enum MHD_Result
answer(void *context, struct MHD_Connection *connection, const char *path, const char *method,
       const char *version, const char *body,
       size_t *body_size, // NOLINT(readability-non-const-parameter): the library's type
       void **request)
{
    (void)version, (void)body, (void)body_size, (void)request;
    const ng_http *http = context;
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0)
        return respond(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "only GET and HEAD are answered\n");
    // Also while saving fails: a restart would lose the edits that are only in memory.
    if (strcmp(path, "/health") == 0)
        return respond(connection, MHD_HTTP_OK, "ok\n");
    if (strcmp(path, "/metrics") == 0)
        return respond_with_metrics(connection, http->target);
    return respond(connection, MHD_HTTP_NOT_FOUND, "there is only /health and /metrics\n");
}

ng_http *ng_http_open(ng_address address, const ng_control_target *target, ng_error *error)
{
    const struct sockaddr_in place = {
        .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr.s_addr = address.host};
    ng_http *http = ng_alloc(1, sizeof(*http));
    http->target = target;
    http->daemon =
        MHD_start_daemon(MHD_USE_EPOLL, address.port, NULL, NULL, answer, http, MHD_OPTION_SOCK_ADDR, &place,
                         MHD_OPTION_CONNECTION_LIMIT, MOST_CONNECTIONS, MHD_OPTION_PER_IP_CONNECTION_LIMIT,
                         MOST_FROM_ONE_ADDRESS, MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, MHD_OPTION_END);
    if (http->daemon == NULL) {
        ng_fail(error, "cannot answer HTTP on %s: %s", ng_address_format(address).text, strerror(errno));
        free(http);
        return NULL;
    }
    http->address =
        (ng_address){address.host, MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_BIND_PORT)->port};
    http->events = MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    return http;
}

ng_address ng_http_address(const ng_http *http)
{
    return http->address;
}

void ng_http_close(ng_http *http)
{
    if (http != NULL)
        MHD_stop_daemon(http->daemon);
    free(http);
}

static bool is_due(const ng_http *http)
{
    MHD_UNSIGNED_LONG_LONG left_ms = 0;
    return MHD_get_timeout(http->daemon, &left_ms) == MHD_YES && left_ms == 0;
}

struct pollfd ng_http_describe(const ng_http *http)
{
    return (struct pollfd){.fd = http != NULL ? http->events : -1, .events = POLLIN};
}

void ng_http_update(ng_http *http, struct pollfd wait)
{
    if (http != NULL && (wait.revents != 0 || is_due(http)))
        MHD_run(http->daemon);
}
