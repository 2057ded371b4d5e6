#include "tests/support/merging.h"

#include "server/store/tables/checkpoints.h"
#include "server/store/tables/history_rows.h"
#include "server/store/tables/world_rows.h"
#include "shared/map/export/export.h"
#include "shared/map/load.h"
#include "shared/map/parse/face_style.h"
#include "shared/map/parse/parse.h"
#include "shared/map/write/splice.h"
#include "shared/sim/edit/step.h"
#include "tests/support/check.h"

static const ng_name player_name = {"ana"};

static void join(ng_world *world, uint32_t next_serial)
{
    ng_step(world, EDITING_PLAYER,
            &(ng_command){.action = {NG_ACTION_JOIN, .join = {&player_name, next_serial}}}, NULL);
}

static void note_rows(merging *m)
{
    ng_table_clear(&m->logged);
    for (size_t i = 0; i < m->e.world->props.count; i++) {
        const ng_prop *row = ng_world_prop_at(m->e.world, i);
        *(ng_prop *)ng_table_put(&m->logged, ng_id_key(row->id)) = *row;
        ng_blobs_keep_prop(&m->blobs, &m->e.world->blobs, row);
    }
}

merging merging_start(const char *map)
{
    ng_error error;
    ng_level *level = ng_level_parse("a.map", ng_text_of(map), NULL, &error);
    CHECK(level != NULL, "%s in\n%s", error.message, map);
    merging m = {editing_of(level), .counters = {(uint32_t)level->initial_props.count, .last_turn = 1},
                 NG_TABLE_OF(ng_prop)};
    join(m.e.world, 1);
    note_rows(&m);
    return m;
}

void merging_free(merging *m)
{
    ng_memory_file_free(&m->memory);
    ng_world_destroy(m->e.world);
    ng_level_destroy(m->e.level);
    ng_table_free(&m->logged);
    ng_blobs_free(&m->blobs);
    ng_carried_free(&m->carried);
}

void merging_log(merging *m)
{
    const ng_world *world = m->e.world;
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_id id = ng_world_prop_at(world, i)->id;
        if (ng_table_find(&m->logged, ng_id_key(id)) == NULL)
            *(ng_prop *)ng_table_put(&m->logged, ng_id_key(id)) = ng_level_original_or_none(world->level, id);
    }
    ng_edit edit = {.player = EDITING_PLAYER};
    for (size_t i = 0; i < m->logged.count; i++) {
        const ng_prop *before = ng_table_at(&m->logged, i);
        edit.change = (ng_change){*before, ng_world_prop_or_none(world, before->id)};
        if (ng_prop_equal(before, &edit.change.after))
            continue;
        ng_blobs_keep_prop(&m->blobs, &world->blobs, &edit.change.after);
        ng_memory_file_log(&m->memory, &edit, &m->blobs);
        edit.continues = true;
    }
    note_rows(m);
}

char *merging_export(const merging *m)
{
    ng_buffer text = {0};
    ng_export_map(m->e.world, &text);
    return text.items;
}

static void save(merging *m, uint32_t next_serial)
{
    ng_batch batch = ng_batch_make();
    ng_table members = NG_TABLE_OF(ng_member);
    *(ng_member *)ng_table_put(&members, EDITING_PLAYER) =
        (ng_member){EDITING_PLAYER, next_serial, {{1}}, player_name, 1};
    ng_batch_add_whole_world(&batch, m->e.world, &members, &(ng_bans){0});
    batch.counters = m->counters;
    CHECK(ng_memory_file_write(&m->memory, m->e.level, &batch), "%s", m->memory.file.db.error.message);
    ng_table_free(&members);
    ng_batch_free(&batch);
}

static ng_world *world_of(const ng_level *level, const ng_prop_list *props, const ng_blobs *blobs)
{
    ng_world *world = ng_world_create(level);
    NG_EACH (const ng_prop, prop, *props) {
        CHECK(ng_world_can_commit(world, (ng_props){prop, 1, blobs}), "%u:%u", prop->id.creator,
              prop->id.serial);
        ng_world_put_prop_from(world, *prop, blobs);
    }
    return world;
}

static void load_history(ng_world *world, const ng_contents *contents)
{
    NG_EACH (const ng_saved_history, history, contents->histories.players)
        ng_history_part_apply(world, &(ng_history_part){history->player, .numbers = history->steps});
    ng_history_changes step = {0};
    const ng_saved_change *end = contents->histories.changes.items;
    NG_EACH (const ng_saved_change, next, contents->histories.changes) {
        NG_PUSH(step,
                (ng_history_change){next->change, {next->editors[0], next->editors[1]}, next->part_editors});
        if (next + 1 < end + contents->histories.changes.count && next[1].step == next->step)
            continue;
        const ng_history_part part = {next->player, .step = next->step, .changes = step.items,
                                      .count = step.count, .blobs = &contents->blobs};
        CHECK(ng_history_part_fits(world, &part), "step %u", next->step);
        ng_history_part_apply(world, &part);
        step.count = 0;
    }
    free(step.items);
}

void merging_reload(merging *m, const char *name, const char *map)
{
    ng_error error;
    ng_database *db = &m->memory.file.db;
    ng_contents contents = {0};
    const uint32_t next_serial = ng_world_player(m->e.world, EDITING_PLAYER)->status.next_serial;
    ng_level *to = ng_level_reparse(m->e.level, name, ng_text_of(map), NULL, &error);
    CHECK(to != NULL, "%s in\n%s", error.message, map);
    save(m, next_serial);
    ng_carried_free(&m->carried);
    ng_world_rows_begin(db);
    m->carried = ng_carry_over(db, &(ng_carry_over_desc){m->e.level, to, .reloaded = name});
    ng_world_rows_read(db, to, &contents);
    ng_history_rows_read((ng_prop_rows){db, to, &contents.blobs}, &contents.histories);
    CHECK(ng_world_rows_end(db), "%s", db->error.message);
    ng_world_destroy(m->e.world);
    ng_level_destroy(m->e.level);
    m->e.level = m->memory.file.level = to;
    m->e.world = world_of(to, &contents.props, &contents.blobs);
    m->counters = contents.counters;
    load_history(m->e.world, &contents);
    join(m->e.world, next_serial);
    note_rows(m);
    ng_contents_free(&contents);
}

ng_world *merging_our_side(merging *m)
{
    ng_database *db = &m->memory.file.db;
    ng_blobs blobs = {0};
    ng_prop_list props = {0};
    CHECK(ng_checkpoints_read((ng_prop_rows){db, m->e.level, &blobs}, m->carried.checkpoint.text, &props),
          "%s", db->error.message);
    ng_world *world = world_of(m->e.level, &props, &blobs);
    free(props.items);
    ng_blobs_free(&blobs);
    return world;
}

static void write_with_other_points(const ng_map *map, const ng_map_face *face, ng_buffer *out)
{
    ng_dvec old[3];
    CHECK(ng_face_points_read(map, face, old), "%.*s", (int)face->text.length, face->text.start);
    const ng_dvec points[] = {old[1], old[2], ng_lerp(old[1], old[0], 2)};
    for (size_t i = 0; i < NG_COUNT(points); i++)
        ng_buffer_print(out, "( %.17g %.17g %.17g ) ", points[i].x, points[i].y, points[i].z);
    ng_buffer_add(
        out, ng_text_skip(face->text, (size_t)(face->texture.start - face->text.start) - face->is_quoted));
}

char *resaved_map(const char *text)
{
    ng_error error;
    ng_map map;
    ng_splices splices = {0};
    ng_buffer resaved = {0};
    CHECK(ng_map_parse(&map, "", ng_text_of(text), &error), "%s", error.message);
    NG_EACH (const ng_map_brush, brush, map.brushes) {
        const ng_map_face *faces = ng_map_faces(&map, brush);
        for (uint32_t i = 0; i < brush->faces.count; i++)
            write_with_other_points(&map, &faces[(i + 1) % brush->faces.count],
                                    ng_splices_add(&splices, faces[i].text));
    }
    ng_splices_apply(&splices, map.text, &resaved);
    ng_map_free(&map);
    return resaved.items;
}
