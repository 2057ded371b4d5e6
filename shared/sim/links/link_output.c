#include "shared/sim/links/link_output.h"

#include "shared/sim/keys/entity_list.h"
#include "shared/sim/keys/key_roles.h"
#include "shared/sim/keys/outputs.h"

typedef struct usual {
    const char *name, *classes;
} usual;

/// In order of preference, for a class that is not listed but is defined to have several of them.
static const usual outputs[] = {
    {"OnPressed", "func_button func_rot_button"},
    {"OnTrigger", "trigger_once trigger_multiple trigger_look logic_relay"},
    {"OnStartTouch", "trigger_hurt"},
    {"OnOpen", "func_door func_door_rotating prop_door_rotating"},
    {"OnTimer", "logic_timer"},
    {"OnMapSpawn", "logic_auto"},
    {"OnTrue", "logic_branch"},
    {"OnHitMax", "math_counter"},
    {"OnBreak", "func_breakable func_physbox prop_physics*"},
};

static const usual inputs[] = {
    {"Open", "func_door* prop_door_rotating func_movelinear func_areaportal"},
    {"Trigger", "logic_relay"},
    {"Press", "func_button func_rot_button"},
    {"PlaySound", "ambient_generic"},
    {"ForceSpawn", "point_template env_entity_maker"},
    {"Spawn", "npc_maker npc_template_maker"},
    {"Explode", "env_explosion"},
    {"Teleport", "point_teleport"},
    {"BeginSequence", "scripted_sequence"},
    {"StartForward", "func_tracktrain"},
    {"Start", "func_rotating"},
    {"Test", "logic_branch"},
    {"Toggle", "light light_spot light_dynamic func_brush func_wall_toggle"},
    {"Break", "func_breakable"},
    {"Wake", "npc_*"},
    {"TurnOn", ""},
    {"Enable", "trigger_* logic_timer"},
};

/// NULL unless a file defines the class.
static const ng_class_def *definition_of(const ng_world *world, ng_text class)
{
    const ng_class_def *def = ng_class_defs_find(&world->level->class_defs, class);
    return def != NULL && !def->is_built_in ? def : NULL;
}

static const char *choose(const usual *rows, size_t count, ng_text class, const ng_class_def *def,
                          ng_member_type type)
{
    const char *defined = NULL;
    for (const usual *row = rows; row < rows + count; row++) {
        const bool is_defined = ng_class_def_find(def, type, ng_text_of(row->name)) != NULL;
        if (ng_matches_any(class, row->classes) &&
            (is_defined || def == NULL || def->members[type].count == 0))
            return row->name;
        defined = defined == NULL && is_defined ? row->name : defined;
    }
    return defined;
}

/// The first that not every entity has; or else, of outputs, the first; or NULL.
static const char *first_of_its_own(const ng_class_def *def, ng_member_type type)
{
    if (def == NULL || def->members[type].count == 0)
        return NULL;
    NG_EACH (const ng_member_def *const, member, def->members[type])
        if (!ng_matches_any(ng_text_of((*member)->name),
                            "OnUser* OnKilled FireUser* Kill* AddOutput *Script* SetParent* ClearParent"))
            return (*member)->name;
    return type == NG_MEMBER_OUTPUT ? def->members[type].items[0]->name : NULL;
}

const char *ng_usual_output(const ng_world *world, const ng_prop *source)
{
    const ng_text class = ng_prop_class(world->level, &world->blobs, source);
    const ng_class_def *def = definition_of(world, class);
    if (!ng_prop_takes_outputs(world->level, source) || ng_class_def_key(def, ng_text_of("target")) != NULL)
        return NULL;
    const char *output = choose(outputs, NG_COUNT(outputs), class, def, NG_MEMBER_OUTPUT);
    return output != NULL ? output : first_of_its_own(def, NG_MEMBER_OUTPUT);
}

const char *ng_usual_input(const ng_world *world, const ng_prop *target)
{
    const ng_text class = ng_prop_class(world->level, &world->blobs, target);
    const ng_class_def *def = definition_of(world, class);
    const char *input = choose(inputs, NG_COUNT(inputs), class, def, NG_MEMBER_INPUT);
    input = input != NULL ? input : first_of_its_own(def, NG_MEMBER_INPUT);
    return input != NULL ? input : "Use";
}
