#include "client/view/notices.h"

#include "shared/base/time.h"

#include <stdio.h>
#include <string.h>

/// Those with `names_player` follow the name of the player in the notice's detail. Those with a `unit` end
/// with the detail as a number of that.
static const struct {
    const char *text;
    bool names_player;
    const char *unit;
} wordings[NG_REFUSAL_COUNT] = {
    [NG_REFUSED_NOTHING] = {"", false},
    [NG_REFUSED_HELD] = {" is holding that", true},
    [NG_REFUSED_CHANGED] = {"Someone changed that a moment before you, so nothing was done", false},
    [NG_REFUSED_NO_PLACE] = {"Not placed: ", false},
    [NG_REFUSED_EVICTED] = {"Your link went quiet, so someone else took what you were holding", false},
    [NG_REFUSED_WORLD_FULL] = {"The world holds as many props as it can", false},
    [NG_REFUSED_DATA_FULL] = {"The keys that are set in this world must fit in ", false, "mebibyte"},
    [NG_REFUSED_INVALID_EDIT] = {"A prop of that kind cannot have that pose or that data", false},
    [NG_REFUSED_BUSY] = {"Finish what you are holding first, or cancel it with Esc", false},
    [NG_REFUSED_NO_SELECTION] = {"Nothing is selected", false},
    [NG_REFUSED_SELECTION_FULL] = {"A selection holds at most 1,000 props", false},
    [NG_REFUSED_NOT_IDS] = {"That is not a list of ids, such as 0:7 9-12 3:1", false},
    [NG_REFUSED_NOTHING_TO_CARRY] = {"Point at a prop, or select just one, to pick it up", false},
    [NG_REFUSED_NOTHING_BELOW] = {"There is nothing below to drop onto", false},
    [NG_REFUSED_NOTHING_TO_UNDO] = {"Nothing to undo", false},
    [NG_REFUSED_NOTHING_TO_REDO] = {"Nothing to redo", false},
    [NG_REFUSED_UNDO_CONFLICT] = {" has changed that since, so it was not undone. Undo again to skip it",
                                  true},
    [NG_REFUSED_REDO_CONFLICT] = {" has changed that since, so it was not redone. Redo again to skip it",
                                  true},
    [NG_REFUSED_STEP_SKIPPED] = {" had changed that, so the step was skipped", true},
    [NG_REFUSED_NOT_A_NUMBER] = {"That is not a number, or is one too many, so the drag was cancelled",
                                 false},
    [NG_REFUSED_PAST_EDGE] = {"That would go past the edge of the world, so the drag was cancelled", false},
    [NG_REFUSED_STOPPED_AT_EDGE] = {"Stopped at the edge of the world, 65,536 units from its middle", false},
    [NG_REFUSED_STOPPED_AT_SCALE] =
        {"Stopped: a scale is from 0.01 to 1,000, and one drag multiplies it by 1,000 at most", false},
    [NG_REFUSED_VIEWER] = {"You are a viewer here: you can look, but not edit", false},
    [NG_REFUSED_STOPPED_AT_LIMIT] = {"That is as far as it goes", false},
    [NG_REFUSED_NO_ENTITY] = {"Only entities have keys, and none is selected", false},
    [NG_REFUSED_KEY_EMPTY] = {"A key needs a name", false},
    [NG_REFUSED_KEY_TOO_LONG] = {"That key is too long: this game allows ", false, "byte"},
    [NG_REFUSED_VALUE_TOO_LONG] = {"That value is too long: with this key it may have ", false, "byte"},
    [NG_REFUSED_TOO_MANY_KEYS] = {"The keys that are set on one entity must fit in ", false, "byte"},
    [NG_REFUSED_KEY_QUOTE] = {"A map cannot hold a double quote in a key or a value", false},
    [NG_REFUSED_KEY_UNPRINTABLE] =
        {"A map cannot hold a line break, a control character or text that is not UTF-8", false},
    [NG_REFUSED_KEY_ENCODING] = {"This map is saved as Latin-1, which lacks one of those characters", false},
    [NG_REFUSED_KEY_BACKSLASH] =
        {"A key or a value cannot end in a backslash, which would escape its closing quote", false},
    [NG_REFUSED_KEY_BRACE] =
        {"A key or a value cannot start with }, which the game takes for the entity's end", false},
    [NG_REFUSED_KEY_RESERVED] = {"That key is kept by the export, and cannot be changed", false},
    [NG_REFUSED_KEY_REQUIRED] = {"Every entity needs its classname and its origin", false},
    [NG_REFUSED_KEY_NOT_NUMBERS] = {"That key moves or turns the entity, so its value must be ", false,
                                    "number"},
    [NG_REFUSED_KEY_PAST_EDGE] = {"That is past the edge of the world, 65,536 units from its middle", false},
    [NG_REFUSED_UNKNOWN_CLASS] = {"Neither this map nor its definitions (--fgd) have an entity of that class",
                                  false},
    [NG_REFUSED_NO_TARGET] = {"There is no entity there to link to", false},
    [NG_REFUSED_OWN_TARGET] = {"That is the selection itself; choose another entity as its target", false},
    [NG_REFUSED_KEY_NOT_TARGET] = {"That key does not hold the name of a target", false},
    [NG_REFUSED_WORLDSPAWN] = {"Worldspawn can only be given keys", false},
    [NG_REFUSED_BRUSH_DROP] = {"A brush entity cannot be dropped or carried; move it by its handles", false},
    [NG_REFUSED_BRUSH_CLASS] = {"A brush entity's class is one word, and neither worldspawn nor func_group",
                                false},
    [NG_REFUSED_NO_OUTPUTS] = {"Only the entities of a Source map have outputs, and none is selected", false},
    [NG_REFUSED_NO_SUCH_OUTPUT] = {"There is no such output; someone may have just removed it", false},
    [NG_REFUSED_OUTPUT_FIELD] = {"An output's fields are output, target, input, parameter, delay and times",
                                 false},
    [NG_REFUSED_OUTPUT_UNNAMED] = {"An output needs a name, such as OnTrigger", false},
    [NG_REFUSED_OUTPUT_COMMA] = {"This map puts commas between an output's fields, so none can hold a comma",
                                 false},
    [NG_REFUSED_OUTPUT_TOO_LONG] = {"That is too long: this field of an output may have ", false, "byte"},
    [NG_REFUSED_OUTPUT_DELAY] = {"A delay is a number of seconds, from 0 up", false},
    [NG_REFUSED_OUTPUT_TIMES] = {"An output fires a whole number of times, from 1 up, or -1 for no limit",
                                 false},
    [NG_REFUSED_NAME_TAKEN] = {"That key must be unique: it cannot be empty, or the same as another entity's",
                               false},
};

static ng_sentence describe(const ng_world *world, uint32_t self, ng_notice notice)
{
    const ng_player *other = ng_world_player(world, notice.detail);
    const char *name = other != NULL ? other->name.text : "Someone who has left";
    if (notice.detail == 0)
        name = "The host";
    if (notice.detail == self)
        name = "A step that you skipped";
    const bool has_verdict = notice.reason == NG_REFUSED_NO_PLACE && notice.detail < NG_VERDICT_COUNT;
    ng_sentence sentence;
    snprintf(sentence.text, sizeof(sentence.text), "%s%s%s", wordings[notice.reason].names_player ? name : "",
             wordings[notice.reason].text, has_verdict ? ng_verdict_text(notice.detail) : "");
    const size_t length = strlen(sentence.text);
    if (wordings[notice.reason].unit != NULL)
        snprintf(sentence.text + length, sizeof(sentence.text) - length, "%u %s%s", notice.detail,
                 wordings[notice.reason].unit, ng_plural(notice.detail));
    return sentence;
}

bool ng_notice_take(const ng_world *world, const ng_player *player, ng_notice *seen, ng_sentence *sentence)
{
    const ng_notice notice = player->status.notice;
    // The count goes back where a refusal was predicted and the server allowed the action after all.
    const bool is_new =
        ng_counter_after(notice.count, seen->count) ||
        (notice.count == seen->count && (notice.reason != seen->reason || notice.detail != seen->detail));
    *seen = notice;
    if (is_new)
        *sentence = describe(world, player->number, notice);
    return is_new;
}

const char *ng_misprediction_subject(const char *field)
{
    static const struct {
        const char *start, *subject;
    } subjects[] = {
        {"evictions", "who had hold"},
        {"handle", "who had hold"},
        {"grab", "who had hold"},
        {"notice.", "what was refused"},
        {"ghost.", "where the ghost fitted"},
        {"drag.", "where the drag went"},
        {"slip", "where the drag went"},
        {"stop", "where the drag went"},
        {"reading.", "where the drag went"},
    };
    for (size_t i = 0; i < NG_COUNT(subjects); i++)
        if (strncmp(field, subjects[i].start, strlen(subjects[i].start)) == 0)
            return subjects[i].subject;
    return "what an action did";
}
