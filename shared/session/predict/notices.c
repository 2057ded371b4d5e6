#include "shared/session/predict/notices.h"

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
    [NG_REFUSED_NOTHING] = {.text = ""},
    [NG_REFUSED_HELD] = {.text = " is holding that", .names_player = true},
    [NG_REFUSED_CHANGED] = {.text = "That had just changed on the server, so nothing was done"},
    [NG_REFUSED_NO_PLACE] = {.text = "Not placed: "},
    [NG_REFUSED_EVICTED] = {.text = "Your link went quiet, so someone else took what you were holding"},
    [NG_REFUSED_WORLD_FULL] = {.text = "The world holds as many props as it can"},
    [NG_REFUSED_DATA_FULL] = {.text = "The keys and brushes that are edited in this world must fit in ",
                              .unit = "mebibyte"},
    [NG_REFUSED_INVALID_EDIT] = {.text = "A prop of that kind cannot have that pose or that data"},
    [NG_REFUSED_BUSY] = {.text = "Finish what you are holding first, or cancel it with Esc"},
    [NG_REFUSED_NO_SELECTION] = {.text = "Nothing is selected"},
    [NG_REFUSED_SELECTION_FULL] = {.text = "A selection holds at most 1,000 props"},
    [NG_REFUSED_NOT_IDS] = {.text = "That is not a list of ids, such as 0:7 9-12 3:1"},
    [NG_REFUSED_NOTHING_TO_CARRY] = {.text = "Point at a prop, or select just one, to pick it up"},
    [NG_REFUSED_NOTHING_BELOW] = {.text = "There is nothing below to drop onto"},
    [NG_REFUSED_NOTHING_TO_UNDO] = {.text = "Nothing to undo"},
    [NG_REFUSED_NOTHING_TO_REDO] = {.text = "Nothing to redo"},
    [NG_REFUSED_UNDO_CONFLICT] = {.text =
                                      " has changed that since, so it was not undone. Undo again to skip it",
                                  .names_player = true},
    [NG_REFUSED_REDO_CONFLICT] = {.text =
                                      " has changed that since, so it was not redone. Redo again to skip it",
                                  .names_player = true},
    [NG_REFUSED_STEP_SKIPPED] = {.text = " had changed that, so the step was skipped", .names_player = true},
    [NG_REFUSED_NOT_A_NUMBER] = {.text =
                                     "That is not a number, or is one too many, so the drag was cancelled"},
    [NG_REFUSED_PAST_EDGE] = {.text = "That would go past the edge of the world, so the drag was cancelled"},
    [NG_REFUSED_STOPPED_AT_EDGE] = {.text = "Stopped at the edge of the world, 65,536 units from its middle"},
    [NG_REFUSED_STOPPED_AT_SCALE] =
        {.text = "Stopped: a scale is from 0.01 to 1,000, and one drag multiplies it by 1,000 at most"},
    [NG_REFUSED_SERVER_DATA] = {.text = "Only the server can change that"},
    [NG_REFUSED_VIEWER] = {.text = "You are a viewer here: you can look, but not edit"},
    [NG_REFUSED_STOPPED_AT_LIMIT] = {.text = "That is as far as it goes"},
    [NG_REFUSED_NO_ENTITY] = {.text = "Only entities have keys, and none is selected"},
    [NG_REFUSED_KEY_EMPTY] = {.text = "A key needs a name"},
    [NG_REFUSED_KEY_TOO_LONG] = {.text = "That key is too long: this game allows ", .unit = "byte"},
    [NG_REFUSED_VALUE_TOO_LONG] = {.text = "That value is too long: with this key it may have ",
                                   .unit = "byte"},
    [NG_REFUSED_TOO_MANY_KEYS] = {.text = "The keys that are set on one entity must fit in ", .unit = "byte"},
    [NG_REFUSED_KEY_QUOTE] = {.text = "A map cannot hold a double quote in a key or a value"},
    [NG_REFUSED_KEY_UNPRINTABLE] =
        {.text = "A map cannot hold a line break, a control character or text that is not UTF-8"},
    [NG_REFUSED_KEY_ENCODING] = {.text = "This map is saved as Latin-1, which lacks one of those characters"},
    [NG_REFUSED_KEY_BACKSLASH] =
        {.text = "A key or a value cannot end in a backslash, which would escape its closing quote"},
    [NG_REFUSED_KEY_BRACE] =
        {.text = "A key or a value cannot start with }, which the game takes for the entity's end"},
    [NG_REFUSED_KEY_RESERVED] = {.text = "That key is kept by the export, and cannot be changed"},
    [NG_REFUSED_KEY_REQUIRED] = {.text = "Every entity needs its classname and its origin"},
    [NG_REFUSED_KEY_NOT_NUMBERS] = {.text = "That key moves or turns the entity, so its value must be ",
                                    .unit = "number"},
    [NG_REFUSED_KEY_PAST_EDGE] = {.text = "That is past the edge of the world, 65,536 units from its middle"},
    [NG_REFUSED_UNKNOWN_CLASS] =
        {.text = "Neither this map nor its definitions (--fgd) have an entity of that class"},
    [NG_REFUSED_NO_TARGET] = {.text = "There is no entity there to link to"},
    [NG_REFUSED_OWN_TARGET] = {.text = "That is the selection itself; choose another entity as its target"},
    [NG_REFUSED_KEY_NOT_TARGET] = {.text = "That key does not hold the name of a target"},
    [NG_REFUSED_WORLDSPAWN] = {.text = "Worldspawn can only be given keys"},
    [NG_REFUSED_BRUSH_DROP] = {.text = "Brushes cannot be dropped or carried; move them by their handles"},
    [NG_REFUSED_BRUSH_CLASS] =
        {.text = "A brush entity's class is one word, and neither worldspawn nor func_group"},
    [NG_REFUSED_NO_BRUSH] = {.text = "That is done to brushes, and none is selected"},
    [NG_REFUSED_TOO_MANY_BRUSHES] = {.text = "One edit can change at most 1,000 brushes and entities"},
    [NG_REFUSED_BRUSH_FLAT] = {.text = "That would leave a brush with no volume"},
    [NG_REFUSED_BRUSH_PAST_EDGE] =
        {.text = "That would take a brush past the edge of the world, 65,536 units out"},
    [NG_REFUSED_BRUSH_FACES] = {.text = "That brush has too many faces to be edited; it can still be moved"},
    [NG_REFUSED_BRUSH_CURVED] =
        {.text = "Patches and displacements can only be moved, turned, copied and deleted"},
    [NG_REFUSED_STOPPED_AT_SHAPE] = {.text = "Stopped at the last shape that a brush can have"},
    [NG_REFUSED_CURVE_NOT_CARVED] =
        {.text = "Patches and displacements cannot be carved, so they were left whole"},
    [NG_REFUSED_NO_PLANE] = {.text = "Those three points are in line, so they give no plane to cut by"},
    [NG_REFUSED_NOTHING_CUT] = {.text = "That plane passes through none of the selected brushes"},
    [NG_REFUSED_NO_ROOM] = {.text = "Walls that thick would leave no room inside that brush"},
    [NG_REFUSED_TEXTURE_NAME] = {.text = "This map cannot hold that as a texture's name"},
    [NG_REFUSED_NOT_PASTE] = {.text = "That paste is damaged, or has keys that this map cannot hold"},
    [NG_REFUSED_NO_SKELETON] = {.text = "That is done to a model with bones, and none is selected"},
    [NG_REFUSED_NO_SUCH_BONE] = {.text = "The selected model has no bone of that name"},
    [NG_REFUSED_NO_BONE] = {.text = "Click one of the model's bones first"},
    [NG_REFUSED_NO_POSE_TO_COPY] = {.text =
                                        "Select the models to pose, and last the one whose pose they get"},
    [NG_REFUSED_OTHER_SKELETON] = {.text =
                                       "Those models have no bones of the same name, so no pose was copied"},
    [NG_REFUSED_NO_SUCH_ANIMATION] = {.text = "A selected model has no animation of that name"},
    [NG_REFUSED_NO_SUCH_FRAME] = {.text = "Frames count from 0, and that animation has ", .unit = "frame"},
    [NG_REFUSED_NO_PARENT] = {.text = "There is no prop or entity there to attach to"},
    [NG_REFUSED_BRUSH_CHILD] =
        {.text = "Brushes and their entities cannot be attached; save them as a prefab, and attach that"},
    [NG_REFUSED_CYCLE] = {.text = "A prop cannot be attached to itself, or to one of its own children"},
    [NG_REFUSED_TOO_DEEP] = {.text = "A prop can have at most 256 parents above it"},
    [NG_REFUSED_TOO_MANY_CHILDREN] =
        {.text = "At most 4,096 props can be attached together, or move in one edit"},
    [NG_REFUSED_NOT_ATTACHED] = {.text = "Nothing in the selection has a parent"},
    [NG_REFUSED_NO_OUTPUTS] = {.text =
                                   "Only the entities of a Source map have outputs, and none is selected"},
    [NG_REFUSED_NO_SUCH_OUTPUT] = {.text = "There is no such output; someone may have just removed it"},
    [NG_REFUSED_OUTPUT_FIELD] =
        {.text = "An output's fields are output, target, input, parameter, delay and times"},
    [NG_REFUSED_OUTPUT_UNNAMED] = {.text = "An output needs a name, such as OnTrigger"},
    [NG_REFUSED_OUTPUT_COMMA] =
        {.text = "This map puts commas between an output's fields, so none can hold a comma"},
    [NG_REFUSED_OUTPUT_TOO_LONG] = {.text = "That is too long: this field of an output may have ",
                                    .unit = "byte"},
    [NG_REFUSED_OUTPUT_DELAY] = {.text = "A delay is a number of seconds, from 0 up"},
    [NG_REFUSED_OUTPUT_TIMES] =
        {.text = "An output fires a whole number of times, from 1 up, or -1 for no limit"},
    [NG_REFUSED_NAME_TAKEN] =
        {.text = "That key must be unique: it cannot be empty, or the same as another entity's"},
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
        {"evictions", "who had hold"},    {"veto", "what was vetoed"},
        {"handle", "who had hold"},       {"grab", "who had hold"},
        {"notice.", "what was refused"},  {"ghost.", "where the ghost fitted"},
        {"drag.", "where the drag went"}, {"slip", "where the drag went"},
        {"stop", "where the drag went"},  {"reading.", "where the drag went"},
    };
    for (size_t i = 0; i < NG_COUNT(subjects); i++)
        if (strncmp(field, subjects[i].start, strlen(subjects[i].start)) == 0)
            return subjects[i].subject;
    return "what an action did";
}
