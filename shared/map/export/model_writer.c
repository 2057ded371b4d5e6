#include "shared/map/export/model_writer.h"

#include "shared/map/compile/export_keys.h"
#include "shared/map/compile/model_keys.h"
#include "shared/map/export/prop_keys.h"

#include <string.h>

#define POSITION_DECIMALS 4
#define ANGLE_DECIMALS 3
#define SCALE_DECIMALS 5

static const ng_kind *kind_of(const ng_exporter *e, const ng_prop *prop)
{
    return ng_prop_kind(e->world->level, prop);
}

bool ng_writes_as_model(const ng_exporter *e, const ng_prop *prop)
{
    return !e->is_foreign && ng_is_model_entity(e->writer.game, kind_of(e, prop), prop->pose);
}

static void add_pose_keys(const ng_exporter *e, ng_key_edits *keys, const ng_prop *prop)
{
    const ng_game game = e->writer.game;
    const ng_model_placement at = ng_model_placement_of(game, kind_of(e, prop), prop->pose);
    const ng_dvec angles = ng_basis_angles(&at.axes);
    ng_buffer_add_numbers(ng_key_edits_add(keys, "origin"), at.origin.axis, 3, POSITION_DECIMALS);
    if (game == NG_GAME_DOOM_3) {
        double rows[9];
        for (size_t i = 0; i < NG_COUNT(rows); i++)
            rows[i] = at.axes.axis[i / 3].axis[i % 3] * at.scale.axis[i / 3];
        ng_buffer_add_numbers(ng_key_edits_add(keys, "rotation"), rows, NG_COUNT(rows), SCALE_DECIMALS);
    } else {
        ng_buffer_add_numbers(ng_key_edits_add(keys, "angles"),
                              (const double[]){angles.y, angles.z, angles.x}, 3, ANGLE_DECIMALS);
        ng_buffer_add_numbers(
            ng_key_edits_add(keys, game == NG_GAME_SOURCE ? "uniformscale" : "modelscale_vec"), at.scale.axis,
            game == NG_GAME_SOURCE ? 1 : 3, SCALE_DECIMALS);
    }
    ng_export_key_write_pose(ng_key_edits_add(keys, NG_POSE_KEY), prop);
    ng_add_bone_keys(e, keys, prop);
}

void ng_update_model(const ng_exporter *e, ng_splices *splices, const ng_map_entity *entity,
                     const ng_prop *prop)
{
    const char *const overruling[] = {"angle", "modelscale"};
    for (size_t i = 0; i < NG_COUNT(overruling); i++)
        if (ng_map_find_key(&e->map, entity, overruling[i]) != NULL)
            ng_splices_remove_key(splices, entity, ng_map_find_key(&e->map, entity, overruling[i]));
    ng_key_edits keys = {0};
    add_pose_keys(e, &keys, prop);
    ng_remove_old_bone_keys(e, splices, entity, &keys);
    ng_splices_edit_keys(splices, &e->map, entity, &keys, e->writer.line_end);
    ng_key_edits_free(&keys);
}

static void add_model_keys(ng_key_edits *keys, ng_game game, const ng_kind *kind)
{
    if (game == NG_GAME_SOURCE) {
        ng_buffer_print(ng_key_edits_add(keys, "model"), "%.*s.mdl",
                        (int)(strrchr(kind->model, '.') - kind->model), kind->model);
        ng_buffer_print(ng_key_edits_add(keys, "solid"), "6"); // by its collision model
    } else {
        ng_buffer_print(ng_key_edits_add(keys, "model"), "%s", kind->model);
    }
    if (game == NG_GAME_QUAKE_3)
        ng_buffer_print(ng_key_edits_add(keys, "spawnflags"), "2"); // solid
    ng_export_key_write_kind(ng_key_edits_add(keys, NG_KIND_KEY), &kind->name);
}

static void write_new(ng_exporter *e, ng_buffer *out, const ng_prop *prop, const ng_key_edits *extra_keys)
{
    const ng_game game = e->writer.game;
    ng_key_edits keys = {0};
    if (game == NG_GAME_SOURCE) // Hammer has the id first, and Doom 3 the class
        ng_map_writer_identify(&e->writer, &keys);
    ng_buffer_print(ng_key_edits_add(&keys, "classname"), "%s",
                    game == NG_GAME_SOURCE   ? "prop_static"
                    : game == NG_GAME_DOOM_3 ? "func_static"
                                             : "misc_model");
    if (game != NG_GAME_SOURCE)
        ng_map_writer_identify(&e->writer, &keys);
    add_model_keys(&keys, game, kind_of(e, prop));
    add_pose_keys(e, &keys, prop);
    ng_groups_place_new(&e->groups, &keys);
    ng_map_writer_open(&e->writer, out);
    ng_exporter_write_keys(e, out, &keys);
    ng_exporter_write_keys(e, out, extra_keys);
    ng_map_writer_close(&e->writer, out);
    ng_key_edits_free(&keys);
}

void ng_write_model(ng_exporter *e, ng_buffer *out, const ng_prop *prop, const ng_key_edits *extra_keys)
{
    const ng_map_entity *original =
        prop->entity - 1 < e->map.entities.count ? &e->map.entities.items[prop->entity - 1] : NULL;
    if (original == NULL || original->brushes.count > 0) {
        write_new(e, out, prop, extra_keys);
        return;
    }
    ng_splices splices = {0};
    ng_splice_copy_keys(e, &splices, original, prop);
    ng_update_model(e, &splices, original, prop);
    ng_splices_edit_keys(&splices, &e->map, original, extra_keys, e->writer.line_end);
    ng_splices_apply(&splices, original->text, out);
    ng_buffer_add(out, ng_text_of(e->writer.line_end));
}
