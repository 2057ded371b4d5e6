#include "shared/map/compile/entity_bodies.h"

// In units.
#define FARTHEST_FLOOR 1024.0
#define HIGHEST_STANDING 48.0 // an origin that is further above the floor is in the air
#define NARROWEST_BODY 24.0
#define BODY_HALF_WIDTH 16.0

/// An entity's origin may be on the floor's very plane.
#define ABOVE_ORIGIN 0.25

typedef struct role_prefix {
    const char *prefix;
    ng_body_role role;
} role_prefix;

/// The first that matches counts.
static const role_prefix role_prefixes[] = {
    {"info_player_intermission", NG_BODY_MARKER},
    {"info_player_", NG_BODY_PLAYER},
    {"info_teleport_destination", NG_BODY_PLAYER},
    {"misc_teleporter_dest", NG_BODY_PLAYER},
    {"testplayerstart", NG_BODY_PLAYER},
    {"team_ctf_redflag", NG_BODY_ITEM},
    {"team_ctf_blueflag", NG_BODY_ITEM},
    {"team_ctf_", NG_BODY_PLAYER},
    {"npc_maker", NG_BODY_MARKER},
    {"npc_template_maker", NG_BODY_MARKER},
    {"monster_", NG_BODY_MONSTER},
    {"npc_", NG_BODY_MONSTER},
    {"item_", NG_BODY_ITEM},
    {"weapon_", NG_BODY_ITEM},
    {"ammo_", NG_BODY_ITEM},
    {"key_", NG_BODY_ITEM},
    {"holdable_", NG_BODY_ITEM},
    {"powerup_", NG_BODY_ITEM},
    {"misc_explobox", NG_BODY_ITEM},
    {"prop_", NG_BODY_MODEL},
    {"misc_model", NG_BODY_MODEL},
    {"misc_gamemodel", NG_BODY_MODEL},
    {"func_static", NG_BODY_MODEL},
    {"moveable_", NG_BODY_MODEL},
    {"light", NG_BODY_MARKER},
    {"info_", NG_BODY_MARKER},
    {"path_", NG_BODY_MARKER},
    {"point_", NG_BODY_MARKER},
    {"target_", NG_BODY_MARKER},
    {"trigger_", NG_BODY_MARKER},
    {"ambient_", NG_BODY_MARKER},
    {"env_", NG_BODY_MARKER},
    {"logic_", NG_BODY_MARKER},
    {"func_", NG_BODY_MARKER},
    {"scripted_", NG_BODY_MARKER},
    {"speaker", NG_BODY_MARKER},
};

/// Classes of the Quake games that reach twice as far from their origins as most: the large monsters, and the
/// boxes whose origin is at a corner.
static const char *const wide_classes[] = {
    "monster_ogre",      "monster_demon1", "monster_shambler", "monster_shalrath", "monster_dog",
    "monster_gladiator", "monster_mutant", "monster_tank",     "item_shells",      "item_spikes",
    "item_rockets",      "item_cells",     "item_health",      "misc_explobox"};

static const role_prefix *find_role_prefix(const ng_kind *kind)
{
    for (const role_prefix *n = role_prefixes; n < role_prefixes + NG_COUNT(role_prefixes); n++)
        if (ng_text_starts_with(ng_text_of(kind->name.text), n->prefix))
            return n;
    return NULL;
}

bool ng_kind_has_unusual_size(const ng_kind *kind)
{
    const ng_bounds usual = ng_bounds_grown((ng_bounds){0}, NG_USUAL_HALF_SIZE);
    return ng_distance(kind->bounds.low, usual.low) + ng_distance(kind->bounds.high, usual.high) >
           NG_PLACER_EXACT;
}

/// Game definitions give markers small boxes.
static ng_body_role role_by_size(const ng_kind *kind)
{
    const ng_dvec half = ng_bounds_half(kind->bounds);
    return 2 * ng_min(half.x, half.y) >= NARROWEST_BODY ? NG_BODY_ITEM : NG_BODY_MARKER;
}

/// The box that the games give this role, for a class with no declared size.
static ng_bounds usual_box(const ng_kind *kind, ng_entity_body body)
{
    const bool is_quake = kind->freedom == NG_UPRIGHT;
    ng_bounds box = kind->bounds;
    if (body.role == NG_BODY_MARKER)
        return box;
    if (!is_quake) // Doom 3 and Source put an origin at the feet
        box.low.z = 0;
    if (!body.is_unturned)
        return box;
    double half_width = BODY_HALF_WIDTH;
    for (size_t i = 0; i < NG_COUNT(wide_classes) && is_quake; i++)
        if (ng_text_starts_with(ng_text_of(kind->name.text), wide_classes[i]))
            half_width = 2 * BODY_HALF_WIDTH;
    const double low = is_quake && body.role != NG_BODY_ITEM ? -24 : box.low.z;
    return (ng_bounds){ng_dv(-half_width, -half_width, low),
                       ng_dv(half_width, half_width, low + (is_quake ? 56 : 72))};
}

static ng_entity_body body_of(const ng_kind *kind)
{
    const role_prefix *named = find_role_prefix(kind);
    ng_entity_body body = {named != NULL ? named->role : role_by_size(kind), .box = kind->bounds};
    body.is_unturned =
        body.role >= NG_BODY_MONSTER || (kind->freedom == NG_UPRIGHT && body.role != NG_BODY_MODEL);
    if (!kind->has_size)
        body.box = usual_box(kind, body);
    return body;
}

/// Makes the origin of a class with no declared size rest this far above the floor.
static void stand_at(ng_kind *kind, double height)
{
    ng_entity_body *body = &kind->body;
    const bool is_known_marker = body->role == NG_BODY_MARKER && find_role_prefix(kind) != NULL;
    const double highest = is_known_marker ? -body->box.low.z : HIGHEST_STANDING;
    const double low = height <= highest ? -height : body->box.low.z;
    if (body->role != NG_BODY_MARKER)
        body->box.high.z = ng_max(body->box.high.z + low - body->box.low.z, kind->bounds.high.z);
    body->box.low.z = low;
    body->hover = height + low;
}

typedef struct floor_height {
    int32_t kind;
    double height;
} floor_height;

static int compare_heights(const void *a, const void *b)
{
    const floor_height *first = a;
    const floor_height *second = b;
    return first->kind != second->kind ? (first->kind > second->kind) - (first->kind < second->kind)
                                       : (first->height > second->height) - (first->height < second->height);
}

/// In whole units; negative if the point is in a solid, or over nothing.
static double height_above_floor(const ng_level *level, ng_dvec point)
{
    const ng_ray down = {ng_add(point, ng_dv(0, 0, ABOVE_ORIGIN)), ng_dv(0, 0, -1)};
    const double fall = ng_level_trace(level, down, FARTHEST_FLOOR, false);
    return fall > 0 && fall < FARTHEST_FLOOR ? ng_nearest_whole(ng_max(fall - ABOVE_ORIGIN, 0)) : -1;
}

/// By the median, since a few stand on ledges, or were left to fall as the level starts.
static void match_heights_in_map(ng_level *level)
{
    NG_ARRAY(floor_height) heights = {0};
    NG_EACH (const ng_prop, initial_prop, level->initial_props) {
        const ng_kind *kind = &level->kinds.items[initial_prop->kind];
        const double height = ng_kind_is_entity(kind) && !kind->has_size
                                  ? height_above_floor(level, ng_point_vector(initial_prop->pose.position))
                                  : -1;
        if (height >= 0)
            NG_PUSH(heights, (floor_height){initial_prop->kind, height});
    }
    NG_SORT(heights, compare_heights);
    for (size_t first = 0, end = 0; first < heights.count; first = end) {
        while (end < heights.count && heights.items[end].kind == heights.items[first].kind)
            end++;
        const floor_height median = heights.items[(first + end - 1) / 2];
        stand_at(&level->kinds.items[median.kind], median.height);
    }
    free(heights.items);
}

/// Whatever a body's size, Quake moves one of two boxes through the map for it, from the same lowest corner.
static ng_bounds with_quake_hull(ng_bounds box)
{
    const bool is_small = box.high.x - box.low.x <= 32 + NG_PLACER_EXACT;
    return ng_bounds_including(box, ng_add(box.low, is_small ? ng_dv(32, 32, 56) : ng_dv(64, 64, 88)));
}

void ng_level_fit_entity_bodies(ng_level *level, ng_game game)
{
    NG_EACH (ng_kind, kind, level->kinds)
        kind->body = ng_kind_is_entity(kind) ? body_of(kind) : (ng_entity_body){0};
    match_heights_in_map(level);
    NG_EACH (ng_kind, kind, level->kinds)
        if (game == NG_GAME_QUAKE && kind->body.role >= NG_BODY_ITEM &&
            (kind->has_size || kind->body.role != NG_BODY_ITEM)) // an item's usual box allows for it
            kind->body.box = with_quake_hull(kind->body.box);
}
