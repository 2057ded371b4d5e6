// A map's entities, edited in a world with no network, and what the export then says.
#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/sim/edit/action.h"
#include "shared/sim/events/brush_drag.h"

#define KEY(name, value) "\"" name "\" \"" value "\"\n"
#define SOURCE_ENTITY(name, keys) "entity\n{\n" KEY("classname", name) keys "}\n"

typedef struct editing {
    ng_level *level;
    ng_world *world;
    uint32_t added;
} editing;

/// Writes files into the current folder. `definitions` may be NULL.
editing editing_start(const char *map, const char *definitions);

/// Takes over the level.
editing editing_of(ng_level *level);

/// Who runs the commands below. Props that it makes have this creator.
#define EDITING_PLAYER 2

void editing_select(editing *e, ng_ids ids);

/// These return why the command was refused, if it was. With no `value`, the key is removed.
ng_refusal editing_act(editing *e, ng_action_type type);
ng_refusal editing_set(editing *e, const char *key, const char *value);

/// With a word for each of the command's parameters.
ng_refusal editing_run(editing *e, ng_action_type type, const char *const *words);

/// The same, with the words in one text.
ng_refusal editing_command(editing *e, ng_action_type type, const char *format, ...) NG_PRINTF(3);

/// Commits a drag of the selection as one undo step, unless a brush refuses it.
ng_refusal editing_drag(editing *e, const ng_brush_drag *drag);

/// Turns a prop by degrees round the world's X, Y and Z, about its origin, and then moves it.
void editing_move(editing *e, ng_id prop, ng_dvec move, ng_dvec turn);
void editing_delete(editing *e, ng_id prop);

/// These return the new prop's id. A new entity starts at the world's origin.
ng_id editing_copy(editing *e, ng_id prop);
ng_id editing_place(editing *e, const char *kind);

/// Frees the editing, and returns the export, less any key of netgizmo's own, for the caller to free.
char *editing_finish(editing *e);

/// The export of a world in that form.
char *export_without_marks(const ng_world *world);

/// The export of `map` with a door placed in it, and `keys` added to the entity of its leaf. The
/// caller frees it.
char *export_with_door(const char *map, const char *keys, bool in_frame_too);

/// Whether the current folder does, where an export keeps its checksum.
bool has_extended_attributes(void);

static inline ng_id fixture_id(uint32_t number)
{
    return (ng_id){0, number};
}
