#include "tests/support/editing.h"

#include "shared/map/compile/export_keys.h"
#include "shared/map/export/export.h"
#include "shared/sim/edit/brush_edit.h"
#include "shared/sim/edit/step.h"
#include "shared/sim/world/world_brushes.h"
#include "tests/support/check.h"
#include "tests/support/loading.h"
#include "tests/support/process.h"

#include <stdarg.h>
#include <string.h>
#include <sys/xattr.h>

editing editing_start(const char *map, const char *definitions)
{
    write_text("edited.map", map);
    if (definitions != NULL)
        write_text("edited.fgd", definitions);
    ng_map_info info;
    ng_level *level =
        load_level((ng_level_files){"edited.map", {definitions != NULL ? "edited.fgd" : NULL}}, &info);
    ng_warnings_free(&info.warnings);
    return editing_of(level);
}

editing editing_of(ng_level *level)
{
    editing e = {level, ng_world_create(level)};
    for (uint32_t i = 0; i < e.level->initial_props.count; i++)
        ng_world_put_prop_from(e.world, level->initial_props.items[i], &level->initial_data);
    return e;
}

static ng_refusal run(editing *e, ng_action action)
{
    const ng_status before = ng_world_player(e->world, EDITING_PLAYER)->status;
    ng_step(e->world, EDITING_PLAYER, &(ng_command){.input = before.input, .action = action}, NULL);
    const ng_notice notice = ng_world_player(e->world, EDITING_PLAYER)->status.notice;
    return notice.count != before.notice.count ? notice.reason : NG_REFUSED_NOTHING;
}

void editing_select(editing *e, ng_ids ids)
{
    const ng_action join = {NG_ACTION_JOIN, .join = {&(ng_name){"editor"}, 1}};
    if (ng_world_player(e->world, EDITING_PLAYER) == NULL)
        ng_step(e->world, EDITING_PLAYER, &(ng_command){.action = join}, NULL);
    ng_step_select(&(ng_step_context){e->world, EDITING_PLAYER}, NG_CHOICE_REPLACE, ids);
}

ng_refusal editing_act(editing *e, ng_action_type type)
{
    return run(e, (ng_action){type});
}

ng_refusal editing_set(editing *e, const char *key, const char *value)
{
    return editing_run(e, value != NULL ? NG_ACTION_SET : NG_ACTION_UNSET,
                       (const char *[NG_MAX_ARGUMENTS]){key, value});
}

ng_refusal editing_run(editing *e, ng_action_type type, const char *const *words)
{
    ng_text texts[NG_MAX_ARGUMENTS] = {0};
    for (size_t i = 0; i < ng_action_parameter_count(type); i++)
        texts[i] = ng_text_of(words[i]);
    ng_action action;
    ng_error error;
    CHECK(ng_action_parse(type, texts, &action, &error), "%s", error.message);
    const ng_refusal refusal = run(e, action);
    ng_action_free(&action);
    return refusal;
}

ng_refusal editing_command(editing *e, ng_action_type type, const char *format, ...)
{
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof(line), format, arguments);
    va_end(arguments);
    const char *words[NG_MAX_ARGUMENTS] = {0};
    char *rest = NULL;
    for (size_t i = 0; i < ng_action_parameter_count(type); i++)
        words[i] = strtok_r(i == 0 ? line : NULL, " ", &rest);
    return editing_run(e, type, words);
}

ng_refusal editing_drag(editing *e, const ng_brush_drag *drag)
{
    const ng_step_context context = {e->world, EDITING_PLAYER};
    const ng_ids ids = ng_selection_with_members(e->world, EDITING_PLAYER);
    ng_brush_edit edit = ng_brush_edit_begin(&context);
    for (size_t i = 0; i < ids.count; i++) {
        ng_prop brush = *ng_world_prop(e->world, ids.items[i]);
        if (ng_brush_edit_check(&edit, ng_brush_drag_apply(e->world, drag, &edit.blobs, &brush)))
            ng_brush_edit_put(&edit, brush);
    }
    ng_brush_edit_finish(&edit);
    return edit.refusal;
}

static void transform_brush(editing *e, ng_prop brush, const ng_affine *affine)
{
    ng_blobs blobs = {.outer = &e->world->blobs};
    cr_assert_eq(ng_brush_transform(e->level, &blobs, &brush, affine, true), NG_REFUSED_NOTHING);
    ng_world_put_prop_from(e->world, brush, &blobs);
    ng_blobs_free(&blobs);
}

/// With the prop itself, if that is one.
static ng_id_array brushes_of(const editing *e, ng_id prop)
{
    ng_id_array brushes = {0};
    ng_world_members(e->world, prop, &brushes);
    if (ng_prop_is_brush(ng_world_prop(e->world, prop)))
        NG_PUSH(brushes, prop);
    NG_SORT(brushes, ng_id_compare);
    return brushes;
}

void editing_move(editing *e, ng_id prop, ng_dvec move, ng_dvec turn)
{
    ng_prop moved = *ng_world_prop(e->world, prop);
    ng_affine affine = {ng_basis_identity(), .from = ng_point_vector(moved.pose.position)};
    moved.pose.position = ng_point_add(moved.pose.position, ng_point_from(move));
    affine.to = ng_point_vector(moved.pose.position);
    for (int i = 0; i < 3; i++) {
        if (turn.axis[i] == 0)
            continue;
        const ng_affine next = ng_affine_turn(ng_dv(0, 0, 0), ng_unit_axis(i), turn.axis[i]);
        moved.pose.rotation =
            ng_rotation_turn(moved.pose.rotation, ng_narrow(ng_unit_axis(i)), ng_heading_from(turn.axis[i]));
        for (int j = 0; j < 3; j++)
            affine.linear.axis[j] = ng_affine_point(&next, affine.linear.axis[j]);
    }
    const ng_id_array brushes = brushes_of(e, prop);
    NG_EACH (const ng_id, id, brushes)
        transform_brush(e, *ng_world_prop(e->world, *id), &affine);
    free(brushes.items);
    if (!ng_prop_is_brush(&moved))
        ng_world_put_prop(e->world, moved);
}

void editing_delete(editing *e, ng_id prop)
{
    const ng_id_array brushes = brushes_of(e, prop);
    NG_EACH (const ng_id, id, brushes)
        ng_world_put_prop(e->world, ng_deleted_prop(e->level, *id));
    free(brushes.items);
    ng_world_put_prop(e->world, ng_deleted_prop(e->level, prop));
}

static ng_id add(editing *e, ng_prop prop)
{
    prop.id = (ng_id){1, ++e->added};
    ng_world_put_prop(e->world, prop);
    return prop.id;
}

ng_id editing_copy(editing *e, ng_id prop)
{
    ng_id_array members = {0};
    ng_world_members(e->world, prop, &members);
    NG_SORT(members, ng_id_compare);
    const ng_id copy = add(e, *ng_world_prop(e->world, prop));
    NG_EACH (const ng_id, id, members) {
        ng_prop brush = *ng_world_prop(e->world, *id);
        brush.parent = copy;
        add(e, brush);
    }
    free(members.items);
    return copy;
}

ng_id editing_place(editing *e, const char *kind)
{
    return add(e, (ng_prop){.kind = (int32_t)(kind_named(e->level, kind) - e->level->kinds.items),
                            .pose.rotation = NG_NO_ROTATION});
}

char *export_without_marks(const ng_world *world)
{
    ng_buffer text = {0};
    ng_export_map(world, &text);
    for (char *mark; (mark = strstr(text.items, "\"_netgizmo_")) != NULL;) {
        const char *rest = strchr(mark, '\n') + 1;
        mark -= mark[-1] == '\t';
        memmove(mark, rest, strlen(rest) + 1);
    }
    return text.items;
}

char *editing_finish(editing *e)
{
    char *text = export_without_marks(e->world);
    ng_world_destroy(e->world);
    ng_level_destroy(e->level);
    return text;
}

char *export_with_door(const char *map, const char *keys, bool in_frame_too)
{
    editing e = editing_start(map, NULL);
    editing_place(&e, "door");
    ng_buffer placed = {0};
    ng_export_map(e.world, &placed);
    free(editing_finish(&e));
    const char *frame = strstr(placed.items, "\"" NG_KIND_KEY "\"");
    const char *leaf = strstr(frame, "\"" NG_PART_KEY "\"");
    ng_buffer text = {0};
    ng_buffer_print(&text, "%.*s%s%.*s%s%s", (int)(frame - placed.items), placed.items,
                    in_frame_too ? keys : "", (int)(leaf - frame), frame, keys, leaf);
    free(placed.items);
    return text.items;
}

bool has_extended_attributes(void)
{
    write_text("probe", "");
    return setxattr("probe", "user.probe", "1", 1, 0) == 0;
}
