// Names come last in a row and in quotes, so that no name can pass for a column.
#include "tools/ctl/print.h"

#include "server/control/metrics.h"
#include "shared/os/logging.h"

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "-";
}

static long long number_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static bool has_text(const json_t *object, const char *key)
{
    return json_is_string(json_object_get(object, key));
}

void ng_print_message(json_t *answer)
{
    puts(text_at(answer, "message"));
}

void ng_print_reload(json_t *answer)
{
    size_t i = 0;
    const json_t *conflict = NULL;
    ng_print_message(answer);
    json_array_foreach (json_object_get(answer, "conflicts"), i, conflict)
        printf("conflict: %s\n", text_at(conflict, "message"));
    if (number_at(answer, "in_walls") > 0)
        printf("props inside a new wall: %lld, which the server's log lists\n",
               number_at(answer, "in_walls"));
}

void ng_print_status(json_t *answer)
{
    const long long seconds = number_at(answer, "uptime_seconds");
    printf("address  %s, with %s\n", text_at(answer, "address"),
           json_is_true(json_object_get(answer, "password")) ? "a password" : "no password");
    printf("key      %s\n", text_at(answer, "key"));
    printf("version  %s, up for %lld days and %lld:%02lld:%02lld\n", text_at(answer, "version"),
           seconds / 86400, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
    printf("map      %s\n", text_at(answer, "map"));
    printf("world    %s\n", text_at(answer, "world"));
    printf("saving   %s%s%s\n", text_at(answer, "saving"), has_text(answer, "saving_trouble") ? ": " : "",
           has_text(answer, "saving_trouble") ? text_at(answer, "saving_trouble") : "");
    printf("players  %lld of %lld, and %lld of them viewers\n", number_at(answer, "players"),
           number_at(answer, "max_players"), number_at(answer, "viewers"));
    printf("props    %lld, world hash %s\n", number_at(answer, "props"), text_at(answer, "world_hash"));
    printf("busy     %lld%% of one core", number_at(answer, "busy_percent"));
    if (number_at(answer, "slowdown") > 1)
        printf(", and overloaded: everyone is slowed to 1/%lld", number_at(answer, "slowdown"));
    putchar('\n');
}

void ng_print_players(json_t *answer)
{
    size_t i = 0;
    const json_t *row = NULL;
    printf("number  role    address                ping ms  minutes  silent s  name\n");
    json_array_foreach (json_object_get(answer, "players"), i, row)
        printf("%6lld  %-6s  %-21s  %7lld  %7lld  %8lld  %s\n", number_at(row, "number"),
               text_at(row, "role"), text_at(row, "address"), number_at(row, "ping_ms"),
               number_at(row, "connected_seconds") / 60, number_at(row, "silent_seconds"),
               ng_quote(text_at(row, "name")).text);
    json_array_foreach (json_object_get(answer, "absent"), i, row)
        printf("%6lld  %-57s  %s\n", number_at(row, "number"), "absent", ng_quote(text_at(row, "name")).text);
}

void ng_print_bans(json_t *answer)
{
    size_t i = 0;
    const json_t *row = NULL;
    printf("address          name\n");
    json_array_foreach (json_object_get(answer, "bans"), i, row)
        printf("%-15s  %s\n", text_at(row, "address"),
               has_text(row, "name") ? ng_quote(text_at(row, "name")).text : "-");
}

void ng_print_checkpoints(json_t *answer)
{
    size_t i = 0;
    const json_t *row = NULL;
    printf("time                    props  name\n");
    json_array_foreach (json_object_get(answer, "checkpoints"), i, row)
        printf("%-20s  %7lld  %s\n", text_at(row, "time"), number_at(row, "props"),
               ng_quote(text_at(row, "name")).text);
}

void ng_print_metrics(json_t *answer)
{
    ng_buffer text = {0};
    ng_metrics_write(answer, &text);
    fputs(ng_buffer_text(&text).start, stdout);
    free(text.items);
}
