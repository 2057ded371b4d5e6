// What describes a command. Each has one of these in a file of commands/, and a row in commands.def.
#pragma once

#include "shared/sim/edit/step_context.h"

/// Of all of one action's texts together, in bytes, so that it fits a datagram.
#define NG_LONGEST_ACTION_TEXT 1024

/// Of a large argument, which travels apart from its command, in bytes.
#define NG_LARGEST_ARGUMENT (2 << 20)

typedef enum ng_issuer {
    NG_ISSUER_EDITOR, // a player who is not a viewer
    NG_ISSUER_ANY_PLAYER,
    NG_ISSUER_HOST, // never accepted from a client, and its command carries no input
} ng_issuer;

/// What an action is done to, which decides what it carries and whose holds are in its way.
typedef enum ng_action_target {
    NG_TARGET_NONE,
    NG_TARGET_POINT, // `destination`
    NG_TARGET_PICK,  // `expected`
    // These carry a `subject`, and are refused if the server finds another than the player saw.
    NG_TARGET_SELECTION, // also refused if it is empty
    NG_TARGET_UNDO_STEP,
    NG_TARGET_REDO_STEP,
} ng_action_target;

/// What a text refers to by a number that a reload of the map may change.
typedef enum ng_referent {
    NG_REFERS_TO_NOTHING,
    NG_REFERS_TO_PROPS,  // as id_list.h writes them
    NG_REFERS_TO_OUTPUT, // of the selected entities
    NG_REFERS_TO_FACE,   // of the brush that the parameter before it names, counting from 1
} ng_referent;

/// The wire, recordings and scenarios all code and check an argument by this.
typedef struct ng_parameter {
    const char *name;    // in capitals, for messages
    int32_t least, most; // of a whole number, or of a text's length in bytes
    bool is_text;        // printable UTF-8
    /// The text may be any bytes, and a parser cuts it to the room that there is. The step must then check
    /// it, and refuse it with a reason, so `most` is one more than that accepts.
    bool is_checked_by_step;
    /// In place of `is_text`: any bytes, from 0 to at most NG_LARGEST_ARGUMENT of them, which the step must
    /// check. The action has no other text, and is not for viewers.
    bool is_large;
    bool is_optional; // a scenario may leave out this text, which is the last, and it is then empty
    bool is_length;   // a number of steps, which a scenario writes in units
    ng_referent referent;
} ng_parameter;

typedef struct ng_action_ops {
    const char *name; // its verb in scenarios. Recordings store it, so it never changes
    ng_issuer issuer;
    ng_action_target target;
    ng_parameter parameters[NG_MAX_ARGUMENTS];

    /// Otherwise it is refused while its player drags or carries, and while another player holds its target.
    bool runs_in_drag;
    bool ignores_holders; // lifts only the second of those

    bool takes_members; // `edit` gets the brushes and the descendants of the selection too
    bool posts;         // it makes a post, or is answered by one, and so counts towards the limit on those

    /// The step, which must be deterministic. A command on the selection has `edit` instead: that gets copies
    /// of the selected props, in order of id, to change and to pass to ng_step_edit().
    void (*run)(const ng_step_context *context, const ng_action *action);
    void (*edit)(const ng_step_context *context, const ng_action *action, ng_prop *props, size_t count);

    /// Optional: called when a hold or a changed subject keeps it from running.
    void (*refused)(const ng_step_context *context, const ng_action *action);

    /// Optional, for an action with no parameters: the editor's keys, as in "Ctrl+Shift+Z, Ctrl+Y", and its
    /// line in the help.
    const char *keys, *help;
} ng_action_ops;

#define NG_ACTION(constant, ops, source) extern const ng_action_ops ops;
#include "shared/sim/commands.def"
#undef NG_ACTION

extern const ng_action_ops *const ng_actions[NG_ACTION_COUNT];

static inline const char *ng_action_name(ng_action_type type)
{
    return ng_actions[type]->name;
}

static inline bool ng_action_is_of_host(ng_action_type type)
{
    return ng_actions[type]->issuer == NG_ISSUER_HOST;
}

/// Only a game that uses the library makes these.
static inline bool ng_action_is_put(ng_action_type type)
{
    return type == NG_ACTION_PUT || type == NG_ACTION_PUT_LARGE;
}

/// Whether a game's players have it. The rest need a map's entities, brushes or models, or our server.
bool ng_action_suits_games(ng_action_type type);

static inline bool ng_action_has_subject(ng_action_type type)
{
    return ng_actions[type]->target >= NG_TARGET_SELECTION;
}

/// Whether its value is a length, and not a number.
static inline bool ng_parameter_has_bytes(const ng_parameter *parameter)
{
    return parameter->is_text || parameter->is_large;
}

/// NG_ACTION_COUNT if none has that name.
ng_action_type ng_action_named(ng_text name);

size_t ng_action_parameter_count(ng_action_type type);

/// The argument for the parameter at `index`, which is a text or is large.
ng_text ng_action_text(const ng_action *action, size_t index);

/// Of all its texts, or of its large argument.
size_t ng_action_text_size(const ng_action *action);

/// 0 if it has no large argument.
size_t ng_action_large_size(const ng_action *action);

/// Leaves it with an empty one.
void ng_action_drop_large(ng_action *action);

/// Whether each argument is what its parameter allows. Only such an action may be run or written.
bool ng_action_is_valid(const ng_action *action);

/// Makes an action from a word for each of its parameters. On success, free it with ng_action_free().
bool ng_action_parse(ng_action_type type, const ng_text *words, ng_action *action, ng_error *error);

/// An action borrows its text. One that has to last is copied with the first, and freed with the second.
ng_action ng_action_copy(const ng_action *action);
void ng_action_free(ng_action *action);
