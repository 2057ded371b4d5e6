// Real servers and bots, for tests of hosting. They need a scratch folder.
#pragma once

#include "client/net/client.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#define HOSTING_SUITE(name) \
    TestSuite(name, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder)

/// A timeline that puts a crate on the floor at x.
#define PLACES_AT(name, x) "player " name "\ngoto " x " -150 110\ntool place crate\naim " x " 0 0\nclick\n"

#define ENTITY_AT(class, origin) "{\n\"classname\" \"" class "\"\n\"origin\" \"" origin "\"\n}\n"

/// The caller frees the bytes.
ng_buffer contents_of(const char *path);

/// In place, as cp does.
void copy_file(const char *from, const char *to);
void assert_same_file(const char *a, const char *b);

/// Asserts that two maps have the same props in any order, when read with the catalogue of the world file.
void assert_same_props(const char *a, const char *b, const char *world);

/// A floor, and these entities.
void write_floor_map(const char *path, const char *entities);

/// Plays the scenario, which must pass, with up to two more arguments. Returns the report.
json_t *bot_play(const server_process *server, const char *scenario, const char *flag, const char *value);
void bot_check(const server_process *server, const char *scenario);

/// Runs netgizmo-ctl with --json on the only server.
#define ctl(...) run_json(ARGS(CTL_PROGRAM, "--json", __VA_ARGS__))

/// These take the answer.
int64_t number_in(json_t *answer, const char *key);
uint64_t hash_in(json_t *answer);

/// Asserts that SIGTERM ends it with status 0.
void server_stop(server_process *server);
void server_kill(server_process *server);

void assert_logged(const server_process *server, const char *text);

/// A client in this process, on real sockets and the real clock.
ng_client *client_join(const server_process *server, ng_client_desc desc);
void client_frame(ng_client *client);

#define FRAMES_UNTIL(client, condition)                      \
    for (int frames = 0; !(condition); client_frame(client)) \
    CHECK(frames++ < 30000, "never: %s (%s)", #condition, ng_client_error(client)->message)

/// Clicks with the place tool, looking straight down at this point of the floor.
void client_place(ng_client *client, double x, double y);
