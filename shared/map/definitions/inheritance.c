#include "shared/map/definitions/inheritance.h"

#include "shared/base/hash.h"

#include <stdio.h>
#include <string.h>

#define DEEPEST_BASE 64
#define MOST_INHERITED (1U << 20) // members and bases, each counted for every class that has it
#define MOST_FLAGS 32

/// A member of the class, with the flags that it and its namesakes in the bases have.
typedef struct inherited {
    ng_declared_member *declared;
    uint32_t flags; // an index into `flag_sets`, counting from 1; or 0
    bool is_listed;
} inherited;

typedef struct flag_set {
    ng_choice_def flags[MOST_FLAGS];
    uint32_t count;
} flag_set;

/// What one class has gathered from itself and its bases. The first to give a thing wins.
typedef struct inheritance {
    ng_definitions *all;
    uint32_t heir;
    ng_class_look look;
    const char *help;
    ng_table members; // of `inherited`, in the order that they were found
    NG_ARRAY(flag_set) flag_sets;
    NG_ARRAY(const ng_definition *) lineage; // each after its bases
    size_t work;                             // for all the classes so far
} inheritance;

static void inherit_look(ng_class_look *look, ng_class_look base)
{
    look->size = look->has_size ? look->size : base.size;
    look->colour = look->has_colour ? look->colour : base.colour;
    look->has_size = look->has_size || base.has_size;
    look->has_colour = look->has_colour || base.has_colour;
}

/// A class may have several helpers of one name.
static uint64_t identity_of(const ng_member_def *def)
{
    const uint64_t name = ng_hash(ng_text_hash(ng_text_of(def->name)), def->member);
    return def->member == NG_MEMBER_HELPER ? ng_hash(name, ng_text_hash(ng_text_of(def->value))) : name;
}

/// Keeps them in the order of their masks.
static void add_flag(flag_set *set, ng_choice_def flag)
{
    uint32_t at = 0;
    while (at < set->count && set->flags[at].mask < flag.mask)
        at++;
    if (flag.mask == 0 || set->count == MOST_FLAGS || (at < set->count && set->flags[at].mask == flag.mask))
        return;
    memmove(set->flags + at + 1, set->flags + at, (set->count++ - at) * sizeof(flag));
    set->flags[at] = flag;
}

static void inherit_member(inheritance *in, ng_declared_member *declared)
{
    if (!ng_is_plain_name(ng_text_of(declared->def.name)))
        return;
    inherited *member = ng_table_put(&in->members, identity_of(&declared->def));
    member->declared = member->declared != NULL ? member->declared : declared;
    if (member->declared->def.type != NG_VALUE_FLAGS || declared->def.type != NG_VALUE_FLAGS)
        return;
    if (member->flags == 0) {
        NG_PUSH(in->flag_sets, (flag_set){0});
        member->flags = (uint32_t)in->flag_sets.count;
    }
    for (uint32_t i = 0; i < declared->choices.count && i < 2 * MOST_FLAGS; i++)
        add_flag(&in->flag_sets.items[member->flags - 1],
                 in->all->choices.items[declared->choices.first + i]);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as DEEPEST_BASE
static void inherit(inheritance *in, uint32_t number, int depth)
{
    ng_definition *from = number > 0 ? &in->all->classes.items[number - 1] : NULL;
    if (from == NULL || from->visitor == in->heir || depth > DEEPEST_BASE || in->work > MOST_INHERITED)
        return;
    from->visitor = in->heir;
    in->work += (size_t)from->members.count + from->bases.count;
    inherit_look(&in->look, from->look);
    if ((in->help == NULL || in->help[0] == '\0') && from->role != NG_DEFINITION_BASE)
        in->help = from->help;
    for (uint32_t i = 0; i < from->members.count; i++)
        inherit_member(in, &in->all->members.items[from->members.first + i]);
    for (uint32_t i = 0; i < from->bases.count; i++)
        inherit(in, ng_definitions_find_base(in->all, number, in->all->bases.items[from->bases.first + i]),
                depth + 1);
    NG_PUSH(in->lineage, from);
}

static void gather(inheritance *in, uint32_t number)
{
    in->heir = number;
    in->look = (ng_class_look){0};
    in->help = NULL;
    in->flag_sets.count = in->lineage.count = 0;
    ng_table_free(&in->members);
    in->members = NG_TABLE_OF(inherited);
    inherit(in, number, 0);
}

static void free_inheritance(inheritance *in)
{
    ng_table_free(&in->members);
    free(in->flag_sets.items);
    free(in->lineage.items);
}

/// Files often call a key a string, and a .def file gives no types at all.
static ng_value_type type_by_name(const char *name)
{
    const ng_text text = ng_text_of(name);
    if (NG_TEXT_ANY(ng_text_is, text, "target", "killtarget", "pathtarget", "combattarget", "deathtarget"))
        return NG_VALUE_TARGET;
    if (NG_TEXT_ANY(ng_text_is, text, "_color", "color"))
        return NG_VALUE_COLOUR_1;
    return ng_text_is(text, "targetname") ? NG_VALUE_NAME : NG_VALUE_STRING;
}

static const ng_member_def *add_flags(ng_class_defs *defs, ng_member_def def, const flag_set *set)
{
    uint32_t on = 0;
    for (uint32_t i = 0; i < set->count; i++)
        on |= set->flags[i].is_on ? set->flags[i].mask : 0;
    char value[16];
    snprintf(value, sizeof(value), "%u", on);
    def.value = value;
    def.choices = set->flags;
    def.choice_count = set->count;
    return ng_class_defs_add_member(defs, &def);
}

/// NULL if there is no room.
static const ng_member_def *add_member(const inheritance *in, ng_class_defs *defs, const inherited *member)
{
    ng_declared_member *declared = member->declared;
    ng_member_def def = declared->def;
    if (member->flags > 0)
        return add_flags(defs, def, &in->flag_sets.items[member->flags - 1]);
    if (def.member == NG_MEMBER_KEY && def.type == NG_VALUE_STRING)
        def.type = type_by_name(def.name);
    def.choice_count = declared->choices.count;
    def.choices = def.choice_count > 0 ? &in->all->choices.items[declared->choices.first] : NULL;
    if (declared->added == NULL)
        declared->added = ng_class_defs_add_member(defs, &def);
    return declared->added;
}

/// False if there is no room.
static bool add_class_def(inheritance *in, ng_class_defs *defs, bool is_built_in)
{
    const ng_definition *own = &in->all->classes.items[in->heir - 1];
    if (!ng_is_plain_name(own->name))
        return true;
    const ng_name name = ng_name_from(own->name);
    ng_class_def def = {name.text,
                        in->help,
                        own->role == NG_DEFINITION_BRUSH,
                        is_built_in,
                        in->look.has_colour,
                        .colour = in->look.colour};
    for (size_t type = 0; type < NG_MEMBER_TYPE_COUNT; type++)
        def.members[type].items = ng_alloc(in->members.count, NG_ITEM_SIZE(def.members[type]));
    NG_EACH (const ng_definition *const, from, in->lineage)
        for (uint32_t i = 0; i < (*from)->members.count; i++) {
            const ng_member_def *declared = &in->all->members.items[(*from)->members.first + i].def;
            inherited *member = ng_table_find(&in->members, identity_of(declared));
            if (member == NULL || member->is_listed)
                continue;
            member->is_listed = true;
            ng_member_list *list = &def.members[declared->member];
            list->items[list->count++] = add_member(in, defs, member);
        }
    const bool fits = ng_class_defs_add(defs, &def) != NULL; // which it does not, if a member did not
    for (size_t type = 0; type < NG_MEMBER_TYPE_COUNT; type++)
        free(def.members[type].items);
    return fits;
}

/// False if the catalogue is full.
static bool add_kind(const inheritance *in, ng_classes *classes)
{
    static const ng_key_type for_export[NG_VALUE_TYPE_COUNT] = {
        [NG_VALUE_ANGLES] = NG_KEY_ANGLES, [NG_VALUE_POINT] = NG_KEY_POINTS,  [NG_VALUE_AXIS] = NG_KEY_POINTS,
        [NG_VALUE_NAME] = NG_KEY_NAME,     [NG_VALUE_TARGET] = NG_KEY_TARGET, [NG_VALUE_NODE] = NG_KEY_NODE};
    const ng_text name = in->all->classes.items[in->heir - 1].name;
    const int32_t index = ng_classes_get(classes, name, in->look);
    for (size_t i = 0; index != NG_NO_KIND && i < in->members.count; i++) {
        const ng_declared_member *declared = ((const inherited *)ng_table_at(&in->members, i))->declared;
        const ng_member_def *key = &declared->def;
        if (key->member == NG_MEMBER_KEY && !declared->is_implied)
            NG_PUSH(classes->level->kinds.items[index].keys,
                    (ng_class_key){ng_name_from(ng_text_of(key->name)), for_export[key->type]});
    }
    return index != NG_NO_KIND || !ng_is_plain_name(name);
}

/// Nothing is removed from the table, so this is the order of the files.
static uint32_t latest_at(const ng_definitions *all, size_t index)
{
    return *(const uint32_t *)ng_table_at(&all->by_name, index);
}

bool ng_definitions_add_classes(ng_definitions *all, ng_level *level, const char *path)
{
    ng_classes classes = ng_classes_make(level);
    inheritance in = {.all = all};
    bool fits = true;
    bool all_described = true;
    for (size_t i = 0; i < all->by_name.count && fits && in.work <= MOST_INHERITED; i++) {
        const ng_definition_type role = all->classes.items[latest_at(all, i) - 1].role;
        if (role == NG_DEFINITION_BASE)
            continue;
        gather(&in, latest_at(all, i));
        fits = role == NG_DEFINITION_BRUSH || add_kind(&in, &classes);
        all_described = all_described && add_class_def(&in, &level->class_defs, false);
    }
    free_inheritance(&in);
    ng_classes_free(&classes);
    if (!fits)
        return ng_fail_at(all->error, path, 1, "its classes take the catalogue past the limit of %d kinds",
                          NG_MAX_KINDS);
    if (!all_described)
        ng_warn(
            all->warnings, path, 1,
            "only the first %zu classes have their labels, help and choices, which are limited to %zu MiB",
            level->class_defs.classes.count, NG_MOST_CLASS_DEF_BYTES >> 20);
    return in.work <= MOST_INHERITED ||
           ng_fail_at(all->error, path, 1,
                      "the classes have more than the limit of %u keys and bases between them",
                      MOST_INHERITED);
}

void ng_definitions_add_built_in(ng_definitions *all, ng_class_defs *defs)
{
    inheritance in = {.all = all};
    for (size_t i = 0; i < all->by_name.count; i++) {
        const ng_definition *class = &all->classes.items[latest_at(all, i) - 1];
        const ng_class_def *known = ng_class_defs_find(defs, class->name);
        if (class->role == NG_DEFINITION_BASE || (known != NULL && !known->is_built_in))
            continue;
        gather(&in, latest_at(all, i));
        add_class_def(&in, defs, true);
    }
    free_inheritance(&in);
}
