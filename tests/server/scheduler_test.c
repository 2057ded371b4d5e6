// What a scheduler needs of the server: options from a file or the environment, health and metrics.
#include "shared/os/file.h"
#include "tests/support/hosts.h"

#include <arpa/inet.h>
#include <sys/stat.h>
#include <unistd.h>

HOSTING_SUITE(scheduler);

#define HTTP_LINE "health and metrics are at http://127.0.0.1:"

static uint16_t http_port(const server_process *server)
{
    char *log = process_output(&server->process, 2);
    assert_mentions(log, HTTP_LINE);
    const long port = strtol(strstr(log, HTTP_LINE) + strlen(HTTP_LINE), NULL, 10);
    free(log);
    return (uint16_t)port;
}

static int send_request(uint16_t port, const char *request)
{
    const struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    const int connection = socket(AF_INET, SOCK_STREAM, 0);
    cr_assert_eq(connect(connection, (const struct sockaddr *)&address, sizeof(address)), 0);
    cr_assert_eq(write(connection, request, strlen(request)), (ssize_t)strlen(request));
    return connection;
}

/// The result lasts until the next call.
static const char *ask(uint16_t port, const char *request)
{
    static char answer[16384];
    const int connection = send_request(port, request);
    const ssize_t size = recv(connection, answer, sizeof(answer) - 1, MSG_WAITALL);
    answer[size > 0 ? size : 0] = '\0';
    close(connection);
    return answer;
}

Test(scheduler, health_and_metrics_are_on_loopback_and_name_no_player)
{
    server_process server = server_start("--no-save", "--http-port", "0");
    const uint16_t port = http_port(&server);
    const int stalled = send_request(port, "GET /hea");
    ng_client *client = client_join(&server, (ng_client_desc){.hello.name = {"Zebedee"}});
    assert_mentions(ask(port, "GET /health HTTP/1.0\r\n\r\n"), " 200 OK\r\n");
    const char *metrics = ask(port, "GET /metrics HTTP/1.0\r\n\r\n");
    assert_mentions(metrics, "\n# TYPE netgizmo_players gauge\nnetgizmo_players 1\n");
    cr_assert_null(strstr(metrics, "Zebedee"));
    assert_mentions(ask(port, "GET /world HTTP/1.0\r\n\r\n"), " 404 ");
    assert_mentions(ask(port, "DELETE /health HTTP/1.0\r\n\r\n"), " 405 ");

    char taken[8];
    snprintf(taken, sizeof(taken), "%u", port);
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--no-save", "--http-port", taken), 1, "already in use");
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--http-bind", "127.0.0.1"), 2, "needs --http-port");
    close(stalled);
    ng_client_destroy(client);
    server_stop(&server);
}

static int64_t max_players_with(const char *const *options)
{
    server_process server = server_start_with(options);
    const int64_t most = number_in(ctl("status"), "max_players");
    server_stop(&server);
    return most;
}

Test(scheduler, a_flag_goes_before_a_variable_and_that_before_the_file)
{
    mkdir("room", 0700);
    write_floor_map("room/floor.map", "");
    write_text("room/a.fgd", "@PointClass = light []");
    write_text("room/settings.json",
               "\xEF\xBB\xBF{\"max-players\": 3, \"map\": \"floor.map\", \"no-save\": true,\r\n"
               "\"fgd\": [\"a.fgd\", \"a.fgd\"], \"props\": null}");
    cr_assert_eq(max_players_with(ARGS("--settings", "room/settings.json")), 3);
    setenv("NETGIZMO_OPT_SETTINGS", "room/settings.json", true);
    setenv("NETGIZMO_OPT_MAX_PLAYERS", "4", true);
    setenv("NETGIZMO_OPT_NO_SAVE", "false", true);
    setenv("NETGIZMO_OPT_MAP", "", true);
    cr_assert_eq(max_players_with(ARGS("--world", "w.db")), 4);
    cr_assert(ng_file_exists("w.db"));
    cr_assert_eq(max_players_with(ARGS("--max-players", "5")), 5);
    setenv("NETGIZMO_OPT_FGD", "room/a.fgd:absent.fgd", true);
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0"), 1, " absent.fgd");
}

Test(scheduler, a_wrong_setting_is_refused_with_its_source)
{
    const char *const files[][2] = {
        {"{\"max-player\": 3}", "s.json: 'max-player' is no option"},
        {"{\"settings\": \"s.json\"}", "'settings' is no option that a file can set"},
        {"{\"max-players\": 0}", "s.json: 'max-players' takes a whole number from 1 to 4000, not '0'"},
        {"{\"open\": \"no\"}", "'open' takes true or false"},
        {"{\"map\": [\"a.map\"]}", "'map' takes text"},
        {"{\"open\": true,\n\"open\": false}", "s.json:2: duplicate"},
        {"[]", "must hold a JSON object"},
        {"{\"bind\": \"0.0.0.0\"}", "add --password-file"},
    };
    for (size_t i = 0; i < NG_COUNT(files); i++) {
        write_text("s.json", files[i][0]);
        assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--settings", "s.json"), 2, files[i][1]);
    }
    const char *const variables[][3] = {
        {"NETGIZMO_OPT_PASSWORD", "secret", "no option for the variable NETGIZMO_OPT_PASSWORD"},
        {"NETGIZMO_OPT_OPEN", "no", "NETGIZMO_OPT_OPEN takes true or false, not 'no'"},
        {"NETGIZMO_OPT_BACKUPS", "many", "NETGIZMO_OPT_BACKUPS takes a whole number"},
    };
    for (size_t i = 0; i < NG_COUNT(variables); i++) {
        setenv(variables[i][0], variables[i][1], true);
        assert_fails(ARGS(SERVER_PROGRAM, "--port", "0"), 2, variables[i][2]);
        unsetenv(variables[i][0]);
    }
}
