// The man pages and docs/, against the programs that they describe.
#include "shared/os/file.h"
#include "shared/sim/edit/action.h"
#include "shared/sim/events/handles.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <glob.h>
#include <regex.h>

TestSuite(manual, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define SCENARIO_PAGE SOURCE_ROOT "/shared/scenario/netgizmo-scenario.5.scd"

static char *read_text(const char *path)
{
    ng_error error;
    char *text = ng_file_read_text(path, &error);
    cr_assert_not_null(text, "%s", error.message);
    return text;
}

/// Moves `*text` past the next match, and returns a copy of its first group. NULL if there is none.
static char *take_match(const char **text, const char *pattern)
{
    regex_t regex;
    regmatch_t groups[2];
    cr_assert_eq(regcomp(&regex, pattern, REG_EXTENDED), 0);
    const bool found = regexec(&regex, *text, NG_COUNT(groups), groups, 0) == 0;
    regfree(&regex);
    if (!found)
        return NULL;
    char *group = strndup(*text + groups[1].rm_so, (size_t)(groups[1].rm_eo - groups[1].rm_so));
    *text += groups[0].rm_eo;
    return group;
}

/// Expects `text` to have the word, after the pattern `before` and followed by one of the characters of
/// `after`.
static void expect_word(const char *name, const char *text, const char *before, const char *word,
                        const char *after)
{
    ng_buffer pattern = {0};
    ng_buffer_print(&pattern, "%s(%s)[%s]", before, word, after);
    char *match = take_match(&text, pattern.items);
    cr_expect_not_null(match, "%s lacks '%s'", name, word);
    free(match);
    free(pattern.items);
}

static void compare_flags(const char *program, const char *path)
{
    process help = process_run(ARGS(program, "--help"));
    char *page = read_text(path);
    const char *options = strstr(page, "\n# OPTIONS\n");
    cr_assert(options != NULL && strstr(help.out, "\n  --help ") != NULL, "%s", path);
    char *flag = NULL;
    for (const char *rest = help.out; (flag = take_match(&rest, "\n  (--[a-z-]+)")) != NULL; free(flag))
        expect_word(path, options, "(\n|, | and )\\*", flag, "*");
    for (const char *rest = page; (flag = take_match(&rest, "\\*(--[a-z-]+)\\*")) != NULL; free(flag))
        expect_word(program, help.out, "\n  ", flag, " ");
    free(page);
    process_free(&help);
}

Test(manual, each_page_has_its_programs_flags_and_no_others)
{
    compare_flags(SERVER_PROGRAM, SOURCE_ROOT "/server/netgizmo-server.1.scd");
    compare_flags(BOT_PROGRAM, SOURCE_ROOT "/tools/bot/netgizmo-bot.1.scd");
    compare_flags(CTL_PROGRAM, SOURCE_ROOT "/tools/ctl/netgizmo-ctl.1.scd");
    compare_flags(LAGSIM_PROGRAM, SOURCE_ROOT "/tools/lagsim/netgizmo-lagsim.1.scd");
    compare_flags(MAP_PROGRAM, SOURCE_ROOT "/tools/map/netgizmo-map.1.scd");
#ifdef EDITOR_PROGRAM
    compare_flags(EDITOR_PROGRAM, SOURCE_ROOT "/client/netgizmo.1.scd");
#endif
}

static void expect_language(const char *path, const char *before, const char *after)
{
    // The grammar keeps its table to itself. A verb is a form's words up to its first argument.
    const char *const form = "\\{\"([a-z-]+( [a-z]+)?)[ \"]";
    char *grammar = read_text(SOURCE_ROOT "/shared/scenario/grammar.c");
    char *text = read_text(path);
    size_t count = 0;
    char *verb = NULL;
    for (const char *rest = grammar; (verb = take_match(&rest, form)) != NULL; free(verb), count++)
        expect_word(path, text, before, verb, after);
    for (ng_action_type type = NG_ACTION_NONE + 1; type < NG_ACTION_COUNT; type++)
        if (!ng_action_is_of_host(type) && !ng_action_is_put(type))
            expect_word(path, text, before, ng_action_name(type), after);
    cr_assert_gt(count, 50, "the table of forms has moved");
    NG_EACH_HANDLE (handle)
        expect_word(path, text, before, ng_handle_describe(handle)->name, after);
    free(text);
    free(grammar);
}

Test(manual, every_verb_and_handle_is_described)
{
    expect_language(SCENARIO_PAGE, "\\*", "*");
    expect_language(SOURCE_ROOT "/docs/scenarios.md", "`", "` ");
}

static void expect_to_play(const char *scenario, const char *origin)
{
    write_text("s.scn", scenario);
    process run = process_run(ARGS(LAGSIM_PROGRAM, "s.scn", "--link", "intercontinental"));
    cr_expect(run.status == 0 && run.err[0] == '\0' && strstr(run.out, "Converged") != NULL, "%s: %s", origin,
              run.err);
    process_free(&run);
}

/// company.scn lasts for days, so it gets two rounds.
static void shorten(char *scenario)
{
    const char endless[] = "repeat 100000";
    char *line = strstr(scenario, endless);
    if (line != NULL)
        memcpy(line, "repeat      2", sizeof(endless) - 1);
}

Test(manual, the_shipped_scenarios_play_without_a_warning)
{
    char *map = read_text(SCENARIOS "/empty.map");
    write_text("empty.map", map);
    free(map);
    glob_t found;
    cr_assert_eq(glob(SCENARIOS "/*.scn", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *scenario = read_text(found.gl_pathv[i]);
        shorten(scenario);
        expect_to_play(scenario, found.gl_pathv[i]);
        free(scenario);
    }
    globfree(&found);
}

/// Plays each code block that has a `player` line, and returns how many there were.
static size_t play_blocks(const char *path)
{
    char *text = read_text(path);
    size_t count = 0;
    char *block = NULL;
    for (const char *rest = text; (block = take_match(&rest, "```[a-z]*((\n|\n[^`\n][^\n]*)*)\n```")) != NULL;
         free(block)) {
        if (strstr(block, "\nplayer ") == NULL)
            continue;
        expect_to_play(block, path);
        count++;
    }
    free(text);
    return count;
}

Test(manual, its_scenarios_play_without_a_warning)
{
    glob_t found;
    cr_assert_eq(glob(SOURCE_ROOT "/docs/*.md", 0, NULL, &found), 0);
    size_t count = 0;
    for (size_t i = 0; i < found.gl_pathc; i++)
        count += play_blocks(found.gl_pathv[i]);
    globfree(&found);
    cr_assert(count > 0 && play_blocks(SCENARIO_PAGE) > 0);
}
