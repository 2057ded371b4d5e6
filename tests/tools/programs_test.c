// The built programs, on real sockets.
#include "tests/support/check.h"
#include "tests/support/process.h"

TestSuite(programs, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define BUILDER(name, x)                                             \
    "player " name "\ngoto " x " -150 110\ntool place crate\naim " x \
    " 0 0\nclick\ntool select\naim placed\nclick\n"                  \
    "grab move-z\ndrag 0 0 24 20\nrelease\ngrab rotate-z\nturn 30 20\nrelease\nexpect prop " x " 0 40\n"

Test(programs, each_has_help_and_a_version_and_refuses_wrong_usage)
{
    const char *const programs[] = {SERVER_PROGRAM, BOT_PROGRAM, LAGSIM_PROGRAM, MAP_PROGRAM, CTL_PROGRAM,
#ifdef EDITOR_PROGRAM
                                    EDITOR_PROGRAM
#endif
    };
    for (size_t i = 0; i < NG_COUNT(programs); i++) {
        process help = process_run(ARGS(programs[i], "--help"));
        process version = process_run(ARGS(programs[i], "--version"));
        cr_assert(help.status == 0 && version.status == 0);
        assert_mentions(help.out, "Usage: netgizmo");
        assert_mentions(version.out, NG_VERSION);
        assert_fails(ARGS(programs[i], "--frobnicate"), 2, "there is no option '--frobnicate'");
        process_free(&help);
        process_free(&version);
    }
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "70000"), 2, "--port takes a whole number from 0 to 65535");
    assert_fails(ARGS(LAGSIM_PROGRAM, "s", "--loss"), 2, "--loss needs a value");
    assert_fails(ARGS(LAGSIM_PROGRAM, "s", "--link=pigeon"), 2, "--link takes lan");
    assert_fails(ARGS(BOT_PROGRAM, "s"), 2, "--connect");
    assert_fails(ARGS(LAGSIM_PROGRAM, "s", "--json=yes"), 2, "--json takes no value");
    assert_fails(ARGS(LAGSIM_PROGRAM, "s", "-host"), 2, "there is no option '-host'");
    assert_fails(ARGS(LAGSIM_PROGRAM, "s", "--json", "t"), 2, "unexpected argument 't'");
    assert_fails(ARGS(LAGSIM_PROGRAM, "--", "--json"), 1, "--json: No such file");
    assert_succeeds(ARGS(LAGSIM_PROGRAM, "-h"), "Usage: netgizmo-lagsim");
}

Test(programs, a_password_given_to_half_a_flag_is_not_printed)
{
    process server = process_run(ARGS(SERVER_PROGRAM, "--password", "hunter2"));
    cr_assert_eq(server.status, 2);
    assert_mentions(server.err, "there is no option '--password'");
    cr_assert_null(strstr(server.err, "hunter2"));
    process_free(&server);
}

Test(programs, bad_files_are_named)
{
    write_text("bad.map", "{\n\"classname\" \"worldspawn\"\n{\n( 0 0");
    write_bytes("compiled.bsp", "\x1D\0\0\0\x7C", 5);
    write_text("no-map.scn", "\nmap gone.map\nplayer a");
    write_text("no-kind.scn", "player a\ntool place piano");
    write_text("wrong.scn", "player a\nwait 1\nexpect props 2");
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--map", "gone.map"), 1, "gone.map: No such file");
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--map", "bad.map"), 1,
                 "bad.map:4: the file ends early");
    assert_fails(ARGS(MAP_PROGRAM, "info", "compiled.bsp"), 1, "compiled.bsp:1: this is a binary file");
    assert_fails(ARGS(MAP_PROGRAM, "info", "."), 1, "Is a directory");
    assert_fails(ARGS(LAGSIM_PROGRAM, "gone.scn"), 1, "gone.scn: No such file");
    assert_fails(ARGS(LAGSIM_PROGRAM, "no-map.scn"), 1, "no-map.scn:2: cannot read the map: gone.map");
    assert_fails(ARGS(LAGSIM_PROGRAM, "no-kind.scn"), 1, "no-kind.scn:2: there is no kind of prop 'piano'");
    assert_fails(ARGS(LAGSIM_PROGRAM, "wrong.scn"), 1, "wrong.scn:3: a: expected 2 props, but found 3");
}

Test(programs, a_port_in_use_a_full_server_and_no_server_are_named)
{
    write_text("two.scn", "player a\nplayer b");
    server_process server = server_start("--max-players", "1");
    assert_fails(ARGS(SERVER_PROGRAM, "--no-save", "--port", server.port), 1, "the port is already in use");
    assert_fails(ARGS(BOT_PROGRAM, "--connect", server.address, "two.scn"), 1, "is full: it takes 1 player");
    process_free(&server.process);
    assert_fails(ARGS(BOT_PROGRAM, "--connect", server.address, "two.scn"), 1,
                 "no server answers at 127.0.0.1:");
}

static const char *hash_of(const json_t *report)
{
    return json_string_value(json_object_get(report, "world_hash"));
}

Test(programs, two_clients_on_a_real_server_build_what_the_simulator_does)
{
    write_text("two.scn", BUILDER("ana", "-64") BUILDER("bo", "64"));
    server_process server = server_start(NULL, NULL);
    process bot = process_start(
        ARGS(BOT_PROGRAM, "--connect", server.address, "two.scn", "--rtt", "200", "--loss", "5", "--json"));
    process lagsim = process_start(ARGS(LAGSIM_PROGRAM, "two.scn", "--json"));
    json_t *real = process_json(&bot);
    json_t *simulated = process_json(&lagsim);
    cr_assert_str_eq(hash_of(real), hash_of(simulated));
    cr_assert(json_equal(json_object_get(real, "props"), json_object_get(simulated, "props")));
    int converged = 0;
    int wrong[2];
    int late[2];
    cr_assert_eq(json_unpack(real, "{sb s[{si si}{si si}] s[{}{}{}{}{}!]}", "converged", &converged,
                             "players", "mispredictions", &wrong[0], "response_ticks", &late[0],
                             "mispredictions", &wrong[1], "response_ticks", &late[1], "props"),
                 0);
    cr_assert(converged && wrong[0] + wrong[1] + late[0] + late[1] == 0);
    process_stop(&server.process);
    cr_assert_eq(server.process.status, 0);
    assert_mentions(server.process.err, "stopped: 5 props"); // with the workshop's three
    process_free(&server.process);
    json_decref(real);
    json_decref(simulated);
}
