#include "shared/map/export/prop_writer.h"

#include "shared/map/compile/exported_props.h"
#include "shared/map/compile/source.h"
#include "shared/map/export/model_writer.h"
#include "shared/map/export/parent_writer.h"
#include "shared/map/export/prop_keys.h"
#include "shared/map/write/brush_writer.h"

#include <assert.h>

/// One entity of a prop: what it is to hold, and the map's entity that it is made from, if any.
typedef struct part_writer {
    ng_exporter *e;
    ng_prop_entity now, before;
    const ng_map_entity *original; // NULL if there is none, and then `before` is unset
    bool is_in_place;              // it replaces the original
} part_writer;

/// Sets the original, if `entity` has the part's hulls.
static void find_original(part_writer *w, const ng_map_entity *entity)
{
    const ng_map *map = &w->e->map;
    const ng_level *level = w->e->world->level;
    ng_solids solids = {map, ng_materials_make(map), .bounds = ng_bounds_empty()};
    ng_prop_part held;
    if (entity != NULL &&
        ng_read_exported_part(&solids, level, entity, w->now.part.prop.kind, &w->e->map_poses, &held) &&
        held.first_hull <= w->now.part.first_hull && held.end_hull >= w->now.part.end_hull) {
        w->original = entity;
        w->before = (ng_prop_entity){.part = held};
    }
    ng_materials_free(&solids.materials);
}

/// Whether the original's own text is kept. It is not when a door that was one entity gives up its leaf.
static bool reuses_text(const part_writer *w)
{
    return w->original != NULL && !w->e->is_foreign && w->before.part.is_mover == w->now.part.is_mover;
}

static const ng_map_brush *brush_of(const part_writer *w, uint32_t index)
{
    return &w->e->map.brushes.items[w->original->brushes.first + index];
}

/// `original` may be NULL.
static void write_hull(const part_writer *w, ng_buffer *out, size_t hull, const ng_map_brush *original)
{
    const ng_level *level = w->e->world->level;
    const ng_map *map = &w->e->map;
    ng_basis bases[2];
    const ng_body body = ng_part_body(level, &w->now.part, hull, &bases[0]);
    const ng_body old_body =
        ng_part_body(level, original != NULL ? &w->before.part : &w->now.part, hull, &bases[1]);
    ng_brush_desc desc = {{.body = &body},
                          ng_prop_entity_is_detail(map, &w->now, reuses_text(w) ? w->original : NULL),
                          original,
                          {.body = &old_body},
                          w->is_in_place};
    if (w->e->writer.dialect == NG_DOOM_3)
        desc.now.entity_origin = ng_point_vector(w->now.part.prop.pose.position);
    if (map->dialect == NG_DOOM_3 && original != NULL)
        ng_map_numbers(map, w->original, "origin", desc.before.entity_origin.axis, 3);
    ng_write_brush(&w->e->writer, out, &desc);
}

static void start_brush(const part_writer *w, ng_buffer *out)
{
    ng_buffer_print(out, "%s%s", w->e->writer.line_end, w->e->writer.dialect == NG_VMF ? "\t" : "");
}

static bool needs_origin_brush(const ng_prop_entity *entity, ng_game game)
{
    return entity->part.is_mover && entity->mover.type == NG_MOVER_SWINGING && game != NG_GAME_SOURCE;
}

/// Brush by brush, so that what lies between them stays.
static void splice_brushes(const part_writer *w, ng_splices *splices)
{
    ng_map_writer *writer = &w->e->writer;
    const bool needs_origin = needs_origin_brush(&w->now, writer->game);
    bool has_origin = false;
    size_t hull = w->before.part.first_hull;
    for (uint32_t i = 0; i < w->original->brushes.count; i++) {
        const ng_map_brush *brush = brush_of(w, i);
        const bool is_origin = w->now.part.is_mover && ng_is_origin_brush(&w->e->map, brush);
        if (is_origin && (needs_origin || !needs_origin_brush(&w->before, writer->game))) {
            ng_write_origin_brush(writer, ng_splices_add(splices, brush->text), w->now.mover.pivot);
            has_origin = true;
        } else if (!is_origin && hull < w->now.part.end_hull) {
            write_hull(w, ng_splices_add(splices, brush->text), hull++, brush);
        } else {
            ng_splices_remove(splices, w->original->text, brush->text);
        }
    }
    if (needs_origin && !has_origin) {
        const ng_text last = brush_of(w, w->original->brushes.count - 1)->text;
        ng_buffer *out = ng_splices_add(splices, (ng_text){last.start + last.length, 0});
        start_brush(w, out);
        ng_write_origin_brush(writer, out, w->now.mover.pivot);
    }
}

static void splice_original(const part_writer *w, ng_splices *splices)
{
    ng_splice_prop_keys(w->e, splices, w->original, &w->before, &w->now, !w->is_in_place);
    splice_brushes(w, splices);
}

/// A leaf that leaves its frame's entity stays in the frame's layer or group.
static void write_layer_keys(const part_writer *w, ng_buffer *out)
{
    ng_key_edits keys = {0};
    const char *const names[] = {"_tb_layer", "_tb_group"};
    for (size_t i = 0; i < NG_COUNT(names) && w->is_in_place && w->original != NULL; i++) {
        const ng_text value = ng_map_value(&w->e->map, w->original, names[i]);
        if (value.length > 0)
            ng_buffer_add(ng_key_edits_add(&keys, names[i]), value);
    }
    if (!w->is_in_place)
        ng_groups_place_new(&w->e->groups, &keys);
    ng_exporter_write_keys(w->e, out, &keys);
    ng_key_edits_free(&keys);
}

/// With no line end after it.
static void write_new_entity(const part_writer *w, ng_buffer *out, const ng_key_edits *extra_keys)
{
    ng_map_writer *writer = &w->e->writer;
    ng_map_writer_open(writer, out);
    ng_write_prop_keys(w->e, out, &w->now);
    ng_exporter_write_keys(w->e, out, extra_keys);
    write_layer_keys(w, out);
    uint32_t next = w->original != NULL ? (uint32_t)(w->now.part.first_hull - w->before.part.first_hull) : 0;
    for (size_t hull = w->now.part.first_hull; hull < w->now.part.end_hull; hull++) {
        while (w->original != NULL && w->before.part.is_mover &&
               ng_is_origin_brush(&w->e->map, brush_of(w, next)))
            next++;
        if (hull > w->now.part.first_hull)
            start_brush(w, out);
        else if (writer->dialect == NG_VMF)
            ng_buffer_add(out, ng_text_of("\t"));
        write_hull(w, out, hull, w->original != NULL ? brush_of(w, next++) : NULL);
    }
    if (needs_origin_brush(&w->now, writer->game)) {
        start_brush(w, out);
        ng_write_origin_brush(writer, out, w->now.mover.pivot);
    }
    ng_buffer_print(out, "%s}", writer->line_end);
}

static void append_part(const part_writer *w, ng_buffer *out, const ng_key_edits *extra_keys)
{
    if (reuses_text(w)) {
        ng_splices splices = {0};
        splice_original(w, &splices);
        ng_splices_edit_keys(&splices, &w->e->map, w->original, extra_keys, w->e->writer.line_end);
        ng_splices_apply(&splices, w->original->text, out);
    } else {
        write_new_entity(w, out, extra_keys);
    }
    ng_buffer_add(out, ng_text_of(w->e->writer.line_end));
}

static part_writer frame_writer(ng_exporter *e, const ng_prop *prop, const ng_map_entity *original)
{
    part_writer w = {e, .now.part = ng_frame_part(e->world->level, prop)};
    w.now.part.blobs = &e->world->blobs;
    find_original(&w, original);
    return w;
}

static part_writer mover_writer(const part_writer *frame)
{
    const ng_level *level = frame->e->world->level;
    const ng_game game = frame->e->writer.game;
    const ng_mover mover = ng_plan_mover(level, game, &frame->now.part.prop);
    part_writer w = {frame->e, {mover.part, mover}, .is_in_place = frame->is_in_place};
    if (frame->original == NULL)
        return w;
    const bool was_one_entity = frame->before.part.end_hull == mover.part.end_hull;
    const ng_map_entity *linked =
        ng_level_find_mover(frame->e->world->level, &frame->e->map, frame->original);
    const ng_map_entity *after = frame->original + 1;
    if (linked == NULL && after < frame->e->map.entities.items + frame->e->map.entities.count)
        linked = ng_is_exported_mover(&frame->e->map, after) ? after : NULL; // as an export has them
    find_original(&w, was_one_entity ? frame->original : linked);
    w.before.mover = ng_plan_mover(level, game, &frame->before.part.prop);
    return w;
}

static bool has_mover(const ng_exporter *e, const ng_prop *prop)
{
    return ng_prop_kind(e->world->level, prop)->control.first_hull > 0;
}

void ng_write_prop(ng_exporter *e, ng_buffer *out, const ng_prop *prop, const ng_key_edits *extra_keys)
{
    if (ng_writes_as_model(e, prop)) {
        ng_write_model(e, out, prop, extra_keys);
        return;
    }
    const bool has_original = prop->entity > 0 && prop->entity <= e->map.entities.count;
    const part_writer frame =
        frame_writer(e, prop, has_original ? &e->map.entities.items[prop->entity - 1] : NULL);
    append_part(&frame, out, extra_keys);
    if (has_mover(e, prop)) {
        const part_writer mover = mover_writer(&frame);
        append_part(&mover, out, &(ng_key_edits){0});
    }
}

void ng_remove_prop(const ng_exporter *e, ng_splices *splices, const ng_map_entity *entity)
{
    const ng_map_entity *mover = ng_level_find_mover(e->world->level, &e->map, entity);
    ng_splices_remove(splices, e->map.text, entity->text);
    if (mover != NULL)
        ng_splices_remove(splices, e->map.text, mover->text);
}

/// One that the game's model entity can no longer express becomes brushes.
static void update_model(ng_exporter *e, ng_splices *splices, const ng_map_entity *entity,
                         const ng_prop *prop)
{
    if (ng_writes_as_model(e, prop)) {
        ng_update_model(e, splices, entity, prop);
        return;
    }
    part_writer brushes = frame_writer(e, prop, NULL);
    brushes.is_in_place = true;
    ng_key_edits parent_keys = {0};
    ng_add_parent_keys(e, prop, &parent_keys);
    write_new_entity(&brushes, ng_splices_add(splices, entity->text), &parent_keys);
    ng_key_edits_free(&parent_keys);
}

void ng_update_prop(ng_exporter *e, ng_splices *splices, const ng_map_entity *entity, const ng_prop *prop)
{
    if (entity->brushes.count == 0) {
        update_model(e, splices, entity, prop);
        return;
    }
    part_writer frame = frame_writer(e, prop, entity);
    assert(frame.original != NULL); // or it would be no initial prop
    frame.is_in_place = true;
    splice_original(&frame, splices);
    if (!has_mover(e, prop))
        return;
    const part_writer mover = mover_writer(&frame);
    if (reuses_text(&mover)) {
        splice_original(&mover, splices);
        return;
    }
    ng_buffer *out = ng_splices_add(splices, (ng_text){entity->text.start + entity->text.length, 0});
    ng_buffer_add(out, ng_text_of(e->writer.line_end));
    write_new_entity(&mover, out, &(ng_key_edits){0});
}
