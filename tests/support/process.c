#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for nftw
#include "tests/support/process.h"

#include "shared/os/clock.h"
#include "shared/os/file.h"
#include "tests/support/check.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[] = "/tmp/netgizmo-test-XXXXXX";

void enter_scratch_folder(void)
{
    if (mkdtemp(scratch) == NULL || chdir(scratch) != 0)
        abort();
    setenv("XDG_DATA_HOME", scratch, true);
    setenv("XDG_CACHE_HOME", scratch, true);
    setenv("XDG_CONFIG_HOME", scratch, true);
    setenv("XDG_RUNTIME_DIR", scratch, true);
}

static int remove_entry(const char *path, const struct stat *facts, int type, struct FTW *place)
{
    (void)facts, (void)type, (void)place;
    remove(path);
    return 0;
}

void leave_scratch_folder(void)
{
    nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    CHECK(file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write %s", path);
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

typedef struct log_name {
    char text[32];
} log_name;

static log_name name_log(const process *p, int stream)
{
    log_name name;
    snprintf(name.text, sizeof(name.text), "process-%d.%d", p->number, stream);
    return name;
}

char *process_output(const process *p, int stream)
{
    ng_error error;
    char *text = ng_file_read_text(name_log(p, stream).text, &error);
    CHECK(text != NULL, "%s", error.message);
    return text;
}

process process_start(const char *const *arguments)
{
    static int started;
    process p = {.number = ++started};
    int streams[3] = {open(access("stdin", R_OK) == 0 ? "stdin" : "/dev/null", O_RDONLY | O_CLOEXEC)};
    for (int i = 1; i < 3; i++)
        streams[i] = open(name_log(&p, i).text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    p.id = fork();
    if (p.id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        for (int i = 0; i < 3; i++)
            dup2(streams[i], i);
        execvp(arguments[0], (char *const *)arguments);
        perror(arguments[0]);
        _exit(127);
    }
    for (int i = 0; i < 3; i++)
        close(streams[i]);
    return p;
}

bool process_has_ended(process *p)
{
    int status = 0;
    if (p->out == NULL && waitpid(p->id, &status, WNOHANG) == p->id) {
        p->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        p->out = process_output(p, 1);
        p->err = process_output(p, 2);
    }
    return p->out != NULL;
}

void process_wait(process *p)
{
    while (!process_has_ended(p))
        ng_clock_sleep(2 * NG_MILLISECOND);
}

void process_stop(process *p)
{
    if (!process_has_ended(p))
        kill(p->id, SIGTERM);
    process_wait(p);
}

void process_free(process *p)
{
    process_stop(p);
    free(p->out);
    free(p->err);
}

process process_run(const char *const *arguments)
{
    process p = process_start(arguments);
    process_wait(&p);
    return p;
}

char *process_first_line(process *p)
{
    for (;; ng_clock_sleep(5 * NG_MILLISECOND)) {
        char *text = process_output(p, 1);
        if (strchr(text, '\n') != NULL) {
            text[strcspn(text, "\n")] = '\0';
            return text;
        }
        free(text);
        CHECK(!process_has_ended(p), "it ended with %d: %s", p->status, p->err);
    }
}

json_t *process_json(process *p)
{
    process_wait(p);
    cr_assert_eq(p->status, 0, "%s", p->err);
    json_error_t error;
    json_t *document = json_loads(p->out, 0, &error);
    cr_assert_not_null(document, "%s in '%s'", error.text, p->out);
    process_free(p);
    return document;
}

void assert_fails(const char *const *arguments, int status, const char *cause)
{
    process p = process_run(arguments);
    cr_assert_eq(p.status, status, "status %d: %s", p.status, p.err);
    assert_mentions(p.err, cause);
    process_free(&p);
}

server_process server_start_with(const char *const *options)
{
    const char *arguments[24] = {SERVER_PROGRAM, "--port", "0"};
    for (size_t i = 0; options[i] != NULL; i++)
        arguments[3 + i] = options[i];
    server_process server = {.process = process_start(arguments)};
    char *line = process_first_line(&server.process);
    CHECK(sscanf(line, "listening on %31s", server.address) == 1, "the server said '%s'", line);
    free(line);
    sscanf(server.address, "%*[^:]:%7s", server.port);
    return server;
}

json_t *run_json(const char *const *arguments)
{
    process p = process_start(arguments);
    return process_json(&p);
}

void assert_succeeds(const char *const *arguments, const char *said)
{
    process p = process_run(arguments);
    cr_assert_eq(p.status, 0, "%s", p.err);
    assert_mentions(p.out, said);
    process_free(&p);
}

process display_start(void)
{
    process display = process_start(
        ARGS("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "800x600x24"));
    char *number = process_first_line(&display);
    char name[16];
    snprintf(name, sizeof(name), ":%s", number);
    free(number);
    setenv("DISPLAY", name, true);
    setenv("SDL_VIDEODRIVER", "x11", true);
    return display;
}
