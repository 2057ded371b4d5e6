#include "shared/export/glb_scene.h"

#include "shared/export/glb_shapes.h"
#include "shared/map/export/export.h"
#include "shared/os/json.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/keys/point_entity.h"
#include "shared/sim/parents/hierarchy.h"
#include "shared/sim/world/world_brushes.h"

#include <inttypes.h>

/// A prop or an entity.
typedef struct object {
    json_t *keys;   // until its node takes them; may be NULL
    bool is_queued; // or written
    bool is_written;
    ng_glb_node node;
    ng_glb_node *parts; // owned; see ng_glb_add_shape()
} object;

typedef struct scene_writer {
    const ng_world *world;
    ng_glb glb;
    ng_glb_meshes meshes;
    ng_glb_faces faces;
    ng_glb_shapes shapes;
    ng_id_array ids;           // of the objects
    ng_table objects;          // by id
    ng_id_array world_brushes; // until worldspawn takes them
} scene_writer;

static object *object_of(const scene_writer *w, ng_id id)
{
    return ng_table_find(&w->objects, ng_id_key(id));
}

static void list_object(void *context, const ng_prop *prop)
{
    scene_writer *w = context;
    NG_PUSH(w->ids, prop->id);
    ng_table_put(&w->objects, ng_id_key(prop->id));
}

static void list_if_of_world(scene_writer *w, const ng_prop *prop)
{
    if (prop != NULL && ng_prop_is_brush(prop) && ng_world_entity_of(w->world, prop) == NULL)
        NG_PUSH(w->world_brushes, prop->id);
}

static void list_contents(scene_writer *w)
{
    const ng_world *world = w->world;
    ng_world_visit_brush_entities(world, list_object, w);
    for (ng_id id = {NG_BRUSH_CREATOR, 1}; id.serial <= world->level->map_solid_count; id.serial++)
        list_if_of_world(w, ng_world_prop(world, id));
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        if (!ng_prop_is_of_brushes(prop))
            list_object(w, prop);
        else if (ng_level_original(world->level, prop->id) == NULL)
            list_if_of_world(w, prop);
    }
    NG_SORT(w->ids, ng_id_compare);
}

// Names and keys.

static json_t *keys_json(ng_keys keys, const ng_output_list *outputs)
{
    json_t *json = json_object();
    for (const ng_map_key *key = keys.items; key < keys.items + keys.count; key++) {
        if (ng_keys_find(keys, key->name) != key || ng_text_starts_with(key->name, "_netgizmo_"))
            continue;
        json_t *name = ng_glb_text(key->name);
        json_object_set_new(json, json_string_value(name), ng_glb_text(key->value));
        json_decref(name);
    }
    NG_EACH (const ng_output, output, *outputs) {
        json_t *fields = json_object();
        for (ng_output_field field = NG_OUTPUT_NAME; field < NG_OUTPUT_FIELD_COUNT; field++)
            json_object_set_new(fields, ng_output_field_names[field],
                                ng_glb_text(ng_output_get(output->line, field)));
        ng_glb_append(json, "_netgizmo_outputs", fields);
    }
    return json;
}

static void note_keys(void *context, const ng_prop *prop, ng_keys keys, const ng_output_list *outputs)
{
    object *found = object_of(context, prop->id);
    if (found != NULL && found->keys == NULL)
        found->keys = keys_json(keys, outputs);
}

/// A map's export names the copies of entities, but passes over the brush entities that nobody has edited.
static json_t *extras_of(const scene_writer *w, const ng_prop *prop)
{
    const ng_world *world = w->world;
    json_t *extras = object_of(w, prop->id)->keys;
    if (extras == NULL && ng_kind_has_keys(ng_prop_kind(world->level, prop))) {
        const ng_point_entity entity = ng_point_entity_of(world->level, &world->blobs, prop);
        ng_key_list keys = ng_point_entity_keys(&entity);
        const ng_output_list outputs = ng_prop_outputs(world->level, &world->blobs, prop);
        extras = keys_json(ng_key_list_view(&keys), &outputs);
        free(outputs.items);
        ng_key_list_free(&keys);
    }
    extras = extras != NULL ? extras : json_object();
    // A text, since Blender's whole numbers have 32 bits.
    json_object_set_new(extras, "_netgizmo_id", json_sprintf("%" PRIu64, ng_id_key(prop->id)));
    json_object_set_new(extras, "_netgizmo_kind",
                        ng_glb_text(ng_prop_class(world->level, &world->blobs, prop)));
    return extras;
}

/// The caller frees it.
static char *name_of(const scene_writer *w, const ng_prop *prop, const json_t *extras)
{
    const char *key = w->world->level->keys.game == NG_GAME_DOOM_3 ? "name" : "targetname";
    const json_t *own = json_object_get(extras, key);
    const char *kind = json_string_value(json_object_get(extras, "_netgizmo_kind"));
    ng_buffer name = {0};
    if (json_string_length(own) > 0)
        ng_buffer_add(&name, ng_text_of(json_string_value(own)));
    else if (prop->id.creator == NG_MAP_CREATOR)
        ng_buffer_print(&name, "%s_%u", kind != NULL ? kind : "", prop->id.serial);
    else
        ng_buffer_print(&name, "%s_%u_%u", kind != NULL ? kind : "", prop->id.creator, prop->id.serial);
    return name.items;
}

// Nodes.

/// Empties the list.
static void add_brushes(scene_writer *w, const ng_glb_node *node, const char *name, ng_id_array *brushes)
{
    NG_SORT(*brushes, ng_id_compare);
    NG_EACH (const ng_id, id, *brushes)
        ng_glb_add_brush(&w->faces, ng_world_prop(w->world, *id), &node->frame);
    ng_glb_node_set(&w->glb, node, "mesh",
                    ng_glb_index(ng_glb_end_mesh(&w->meshes, ng_text_of(name), false)));
    free(brushes->items);
    *brushes = (ng_id_array){0};
}

static ng_glb_node node_above(const scene_writer *w, const ng_prop *child)
{
    const object *parent = object_of(w, ng_attached_to(child));
    if (parent == NULL || !parent->is_written)
        return ng_glb_root();
    const ng_glb_node *part = ng_glb_hull_node(&w->shapes, ng_world_parent(w->world, child), parent->parts,
                                               ng_attachment_hull(&w->world->blobs, child));
    return part != NULL ? *part : parent->node;
}

static void add_object(scene_writer *w, const ng_prop *prop)
{
    object *added = object_of(w, prop->id);
    json_t *extras = extras_of(w, prop);
    char *name = name_of(w, prop, extras);
    const ng_glb_node above = node_above(w, prop);
    added->node = ng_glb_add_node_at(&w->glb, &above, name, ng_pose_affine(prop->pose));
    added->is_written = true;
    ng_glb_node_set(&w->glb, &added->node, "extras", extras);
    if (ng_prop_is_brush_entity(prop)) {
        ng_id_array members = {0};
        ng_world_members(w->world, prop->id, &members);
        const bool is_world = ng_prop_kind(w->world->level, prop)->freedom == NG_FIXED;
        add_brushes(w, &added->node, name, is_world ? &w->world_brushes : &members);
        free(members.items);
    } else {
        added->parts = ng_glb_add_shape(&w->shapes, prop, &added->node);
    }
    free(name);
}

/// Each comes after its ancestors.
static void add_objects(scene_writer *w)
{
    NG_ARRAY(const ng_prop *) queue = {0};
    NG_EACH (const ng_id, id, w->ids) {
        for (ng_id next = *id; object_of(w, next) != NULL && !object_of(w, next)->is_queued;) {
            object_of(w, next)->is_queued = true;
            NG_PUSH(queue, ng_world_prop(w->world, next));
            next = ng_attached_to(queue.items[queue.count - 1]);
        }
        while (queue.count > 0)
            add_object(w, queue.items[--queue.count]);
    }
    free(queue.items);
}

static void free_writer(scene_writer *w)
{
    NG_EACH (const ng_id, id, w->ids)
        free(object_of(w, *id)->parts);
    free(w->ids.items);
    ng_table_free(&w->objects);
    ng_glb_shapes_free(&w->shapes);
    ng_glb_faces_free(&w->faces);
    ng_glb_meshes_free(&w->meshes);
}

ng_glb ng_glb_of_world(const ng_world *world, ng_asset_source assets)
{
    scene_writer w = {world, .objects = NG_TABLE_OF(object)};
    w.glb.json =
        json_pack("{si s[{so}]}", "scene", 0, "scenes", "name", ng_json_text(world->level->title.text));
    w.meshes = ng_glb_meshes_make(&w.glb, assets);
    w.faces = ng_glb_faces_make(world, &w.meshes);
    w.shapes = ng_glb_shapes_make(&w.faces);
    list_contents(&w);
    ng_export_visit_keys(world, note_keys, &w);
    add_objects(&w);
    if (w.world_brushes.count > 0) { // the map has no worldspawn
        const ng_glb_node root = ng_glb_root();
        const ng_glb_node node = ng_glb_add_node(&w.glb, &root, "world", root.frame);
        add_brushes(&w, &node, "world", &w.world_brushes);
    }
    free_writer(&w);
    return w.glb;
}
