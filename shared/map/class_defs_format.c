// The members, and then the classes, which name their members by index. A text ends with a zero byte.
#include "shared/map/class_defs_format.h"

_Static_assert(NG_VALUE_VOID == 15 && NG_VALUE_TYPE_COUNT == 16 && NG_MEMBER_TYPE_COUNT == 4, "stored types");

/// A reader is left pointing into the stream's data.
static void stream_string(ng_stream *s, const char **string)
{
    const uint8_t *bytes = (const uint8_t *)*string;
    const size_t left = s->length / 8 - ng_stream_size(s);
    size_t length = s->output != NULL && *string != NULL ? strlen(*string) : 0;
    if (s->output == NULL)
        length = strnlen((const char *)s->input + ng_stream_size(s), left);
    ng_stream_bytes(s, &bytes, length + 1);
    *string = s->failed ? "" : (const char *)bytes;
}

static uint32_t stream_number(ng_stream *s, size_t number, unsigned bits, size_t limit)
{
    uint32_t value = (uint32_t)number;
    ng_stream_bits(s, &value, bits);
    return ng_stream_require(s, value < limit) ? value : 0;
}

static void stream_choice(ng_stream *s, ng_choice_def *choice)
{
    stream_string(s, &choice->value);
    stream_string(s, &choice->label);
    stream_string(s, &choice->help);
    ng_stream_bits(s, &choice->mask, 32);
    choice->is_on = stream_number(s, choice->is_on, 8, 2);
}

/// Its choices follow.
static void stream_member(ng_stream *s, ng_member_def *member)
{
    member->member = stream_number(s, member->member, 8, NG_MEMBER_TYPE_COUNT);
    member->type = stream_number(s, member->type, 8, NG_VALUE_TYPE_COUNT);
    member->is_read_only = stream_number(s, member->is_read_only, 8, 2);
    member->choice_count = stream_number(s, member->choice_count, 16, NG_MOST_CHOICES + 1);
    stream_string(s, &member->name);
    stream_string(s, &member->label);
    stream_string(s, &member->help);
    stream_string(s, &member->value);
}

/// The indices of its members follow.
static void stream_class(ng_stream *s, ng_class_def *def, size_t member_count)
{
    stream_string(s, &def->name);
    stream_string(s, &def->help);
    def->is_solid = stream_number(s, def->is_solid, 8, 2);
    def->is_built_in = stream_number(s, def->is_built_in, 8, 2);
    def->has_colour = stream_number(s, def->has_colour, 8, 2);
    ng_stream_bits(s, &def->colour, 24);
    for (size_t type = 0; type < NG_MEMBER_TYPE_COUNT; type++)
        def->members[type].count = stream_number(s, def->members[type].count, 32, member_count + 1);
}

void ng_class_defs_write(ng_stream *s, const ng_class_defs *defs)
{
    stream_number(s, defs->members.count, 32, UINT32_MAX);
    NG_EACH (ng_member_def *const, member, defs->members) {
        ng_member_def copy = **member;
        stream_member(s, &copy);
        for (uint32_t i = 0; i < copy.choice_count; i++) {
            ng_choice_def choice = copy.choices[i];
            stream_choice(s, &choice);
        }
    }
    stream_number(s, defs->classes.count, 32, UINT32_MAX);
    NG_EACH (ng_class_def *const, def, defs->classes) {
        ng_class_def copy = **def;
        stream_class(s, &copy, defs->members.count);
        for (size_t type = 0; type < NG_MEMBER_TYPE_COUNT; type++)
            NG_EACH (const ng_member_def *const, member, copy.members[type])
                stream_number(s, (*member)->index, 32, defs->members.count);
    }
}

static void read_member(ng_stream *s, ng_class_defs *defs)
{
    ng_member_def member = {0};
    stream_member(s, &member);
    ng_choice_def *choices = ng_alloc(member.choice_count, sizeof(*choices));
    for (uint32_t i = 0; i < member.choice_count; i++)
        stream_choice(s, &choices[i]);
    member.choices = choices;
    ng_stream_require(s, !s->failed && ng_class_defs_add_member(defs, &member) != NULL);
    free(choices);
}

static void read_class(ng_stream *s, ng_class_defs *defs)
{
    ng_class_def def = {0};
    stream_class(s, &def, defs->members.count);
    for (size_t type = 0; type < NG_MEMBER_TYPE_COUNT; type++) {
        ng_member_list *list = &def.members[type];
        list->items = ng_alloc(list->count, NG_ITEM_SIZE(*list));
        for (size_t i = 0; i < list->count && !s->failed; i++) {
            list->items[i] = defs->members.items[stream_number(s, 0, 32, defs->members.count)];
            ng_stream_require(s, list->items[i]->member == type);
        }
    }
    ng_stream_require(s, !s->failed && ng_class_defs_add(defs, &def) != NULL);
    for (size_t type = 0; type < NG_MEMBER_TYPE_COUNT; type++)
        free(def.members[type].items);
}

void ng_class_defs_read(ng_stream *s, ng_class_defs *defs)
{
    for (uint32_t left = stream_number(s, 0, 32, UINT32_MAX); left > 0 && !s->failed; left--)
        read_member(s, defs);
    for (uint32_t left = stream_number(s, 0, 32, UINT32_MAX); left > 0 && !s->failed; left--)
        read_class(s, defs);
}
