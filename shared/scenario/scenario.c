#include "shared/scenario/scenario.h"

#include "shared/os/file.h"
#include "shared/scenario/grammar.h"

#include <stdio.h>
#include <string.h>

#define MOST_LISTED_KINDS 32

typedef struct parser {
    ng_scenario *scenario;
    uint32_t line;
    size_t open_repeats[NG_DEEPEST_REPEAT];
    size_t depth;
    ng_error *error;
} parser;

static bool fail(const parser *p, const char *message)
{
    return ng_fail_at(p->error, p->scenario->path, p->line, "%s", message);
}

static ng_instructions *current_timeline(const parser *p)
{
    return &p->scenario->timelines.items[p->scenario->timelines.count - 1].instructions;
}

static bool check_repeats_closed(parser *p)
{
    if (p->depth == 0)
        return true;
    p->line = current_timeline(p)->items[p->open_repeats[p->depth - 1]].line;
    return fail(p, "this 'repeat' has no 'end'");
}

static bool add_player(parser *p, ng_text name)
{
    const ng_timeline timeline = {.player = ng_name_from(name)};
    if (!check_repeats_closed(p))
        return false;
    if (name.length >= sizeof(timeline.player.text) || !ng_text_is_printable(name))
        return fail(p, "a name is at most 63 bytes of printable UTF-8");
    NG_EACH (const ng_timeline, other, p->scenario->timelines)
        if (strcmp(other->player.text, timeline.player.text) == 0)
            return fail(p, "there is already a player with this name");
    NG_PUSH(p->scenario->timelines, timeline);
    return true;
}

static bool set_map(const parser *p, ng_text file)
{
    if (p->scenario->map != NULL)
        return fail(p, "the scenario already has a map");
    p->scenario->map = ng_file_beside(p->scenario->path, file);
    p->scenario->map_line = p->line;
    return true;
}

/// Each is read once, however often it is pasted.
static bool find_file(const parser *p, ng_text name, uint32_t *index)
{
    ng_scenario *scenario = p->scenario;
    ng_scenario_file file = {.path = ng_file_beside(scenario->path, name)};
    for (*index = 0; *index < scenario->files.count; ++*index) {
        if (strcmp(scenario->files.items[*index].path, file.path) == 0) {
            free(file.path);
            return true;
        }
    }
    ng_error cause;
    const bool is_read = ng_file_read(file.path, &file.bytes, &cause);
    NG_PUSH(scenario->files, file);
    return is_read || ng_fail_at(p->error, scenario->path, p->line, "cannot paste: %s", cause.message);
}

bool ng_instruction_takes_time(const ng_instruction *instruction)
{
    const ng_verb verb = instruction->verb;
    return verb != NG_VERB_REPEAT && verb != NG_VERB_END && verb != NG_VERB_ORIGIN_START &&
           verb != NG_VERB_ORIGIN_WORLD && (verb != NG_VERB_WAIT || instruction->count > 0);
}

/// Ends the `repeat` at `start`. One whose body takes no time runs once, since repeating it would change
/// nothing.
static void close_repeat(const ng_instructions *timeline, size_t start)
{
    bool takes_time = false;
    for (size_t i = start + 1; i < timeline->count && !takes_time; i++) {
        const ng_instruction *instruction = &timeline->items[i];
        takes_time = ng_instruction_takes_time(instruction);
        if (instruction->verb == NG_VERB_REPEAT && instruction->count == 0)
            i = instruction->partner;
    }
    timeline->items[start].partner = timeline->count;
    if (!takes_time && timeline->items[start].count > 1)
        timeline->items[start].count = 1;
}

static bool add_to_timeline(parser *p, ng_instruction instruction)
{
    if (p->scenario->timelines.count == 0) {
        ng_action_free(&instruction.action);
        return fail(p, "this verb needs a player: put 'player NAME' before it");
    }
    ng_instructions *timeline = current_timeline(p);
    if (instruction.verb == NG_VERB_REPEAT) {
        if (p->depth == NG_DEEPEST_REPEAT)
            return fail(p, "repeats are nested more than 16 deep");
        p->open_repeats[p->depth++] = timeline->count;
    } else if (instruction.verb == NG_VERB_END) {
        if (p->depth == 0)
            return fail(p, "this 'end' has no 'repeat'");
        instruction.partner = p->open_repeats[--p->depth];
        close_repeat(timeline, instruction.partner);
    }
    NG_PUSH(*timeline, instruction);
    return true;
}

static bool parse_line(parser *p, ng_text line)
{
    ng_instruction instruction;
    ng_text rest;
    ng_error cause;
    if (!ng_grammar_read(line, &instruction, &rest, &cause))
        return fail(p, cause.message);
    instruction.line = p->line;
    switch (instruction.verb) {
    case NG_VERB_MAP:
        return set_map(p, rest);
    case NG_VERB_PLAYER:
        return add_player(p, rest);
    case NG_VERB_PASTE:
        return find_file(p, rest, &instruction.subject) && add_to_timeline(p, instruction);
    case NG_VERB_SEED:
        p->scenario->seed = instruction.count;
        return true;
    case NG_VERB_CHECK:
        p->scenario->checks |= instruction.subject;
        return true;
    case NG_VERB_PROP:
        NG_PUSH(p->scenario->props, instruction);
        return p->depth == 0 || fail(p, "'prop' is part of the starting world, and cannot be repeated");
    default:
        return add_to_timeline(p, instruction);
    }
}

static bool starts_comment(ng_text line, size_t index, bool is_speech)
{
    return line.start[index] == '#' &&
           (!is_speech || (ng_is_blank(line.start[index - 1]) &&
                           (index + 1 == line.length || ng_is_blank(line.start[index + 1]))));
}

/// What a player says may have a '#' in a word, as in "door #3".
static ng_text without_comment(ng_text line)
{
    ng_text words = line;
    const bool is_speech = ng_text_is(ng_text_take_word(&words), "say");
    bool quoted = false;
    size_t length = 0;
    for (; length < line.length && (quoted || !starts_comment(line, length, is_speech)); length++)
        quoted = quoted != (line.start[length] == '"');
    return ng_text_trim((ng_text){line.start, length});
}

static bool parse_lines(parser *p, const char *source)
{
    while (*source != '\0') {
        const size_t length = strcspn(source, "\n");
        const ng_text line = without_comment((ng_text){source, length});
        p->line++;
        if (line.length > 0 && !parse_line(p, line))
            return false;
        source += length + (source[length] == '\n');
    }
    p->line += p->line == 0;
    return check_repeats_closed(p) &&
           (p->scenario->timelines.count > 0 || fail(p, "the scenario has no player: add 'player NAME'"));
}

ng_scenario *ng_scenario_parse(const char *path, const char *source, ng_error *error)
{
    ng_scenario *scenario = ng_alloc(1, sizeof(*scenario));
    scenario->path = ng_text_copy(ng_text_of(path));
    scenario->seed = 1;
    if (parse_lines(&(parser){.scenario = scenario, .error = error}, source))
        return scenario;
    ng_scenario_destroy(scenario);
    return NULL;
}

ng_scenario *ng_scenario_load(const char *path, ng_error *error)
{
    char *source = ng_file_read_text(path, error);
    ng_scenario *scenario = source != NULL ? ng_scenario_parse(path, source, error) : NULL;
    free(source);
    return scenario;
}

void ng_scenario_destroy(ng_scenario *scenario)
{
    if (scenario == NULL)
        return;
    NG_EACH (ng_timeline, timeline, scenario->timelines) {
        NG_EACH (ng_instruction, instruction, timeline->instructions)
            ng_action_free(&instruction->action);
        free(timeline->instructions.items);
    }
    NG_EACH (ng_scenario_file, file, scenario->files) {
        free(file->path);
        free(file->bytes.items);
    }
    free(scenario->files.items);
    free(scenario->timelines.items);
    free(scenario->props.items);
    free(scenario->map);
    free(scenario->path);
    free(scenario);
}

ng_level *ng_scenario_load_level(const ng_scenario *scenario, ng_level_files *files, ng_error *error)
{
    const bool is_own = files->map == NULL && scenario->map != NULL;
    files->map = is_own ? scenario->map : files->map;
    ng_level *level = ng_level_load(*files, NULL, error);
    if (level == NULL && is_own && ng_text_starts_with(ng_text_of(error->message), scenario->map)) {
        const ng_error cause = *error;
        ng_fail_at(error, scenario->path, scenario->map_line, "cannot read the map: %s", cause.message);
    }
    if (level != NULL && files->map == NULL && scenario->props.count > 0) // they replace the workshop's own
        level->initial_props.count = 0;
    return level;
}

int32_t ng_instruction_kind(const ng_instruction *instruction, const ng_level *level)
{
    return ng_level_find_kind(level, ng_text_of(instruction->kind.text));
}

ng_prop ng_instruction_initial_prop(const ng_instruction *instruction, const ng_level *level)
{
    return (ng_prop){.kind = ng_instruction_kind(instruction, level),
                     .pose = {ng_point_from(instruction->numbers), .rotation = NG_NO_ROTATION}};
}

static bool check_kinds(const char *path, const ng_instructions *instructions, const ng_level *level,
                        ng_error *error)
{
    NG_EACH (const ng_instruction, instruction, *instructions) {
        if (instruction->kind.text[0] == '\0' || ng_instruction_kind(instruction, level) != NG_NO_KIND)
            continue;
        char known[MOST_LISTED_KINDS * (sizeof(ng_name) + 2)] = "";
        for (size_t i = 0; i < level->kinds.count && i < MOST_LISTED_KINDS; i++)
            snprintf(known + strlen(known), sizeof(known) - strlen(known), "%s%s", i > 0 ? ", " : "",
                     level->kinds.items[i].name.text);
        return ng_fail_at(error, path, instruction->line,
                          "there is no kind of prop '%s'; the catalogue has %s", instruction->kind.text,
                          known);
    }
    return true;
}

bool ng_scenario_check_kinds(const ng_scenario *scenario, const ng_level *level, ng_error *error)
{
    NG_EACH (const ng_timeline, timeline, scenario->timelines)
        if (!check_kinds(scenario->path, &timeline->instructions, level, error))
            return false;
    return check_kinds(scenario->path, &scenario->props, level, error);
}

uint32_t ng_scenario_first_line(const ng_scenario *scenario, ng_verb verb)
{
    NG_EACH (const ng_timeline, timeline, scenario->timelines)
        NG_EACH (const ng_instruction, instruction, timeline->instructions)
            if (instruction->verb == verb)
                return instruction->line;
    return 0;
}
