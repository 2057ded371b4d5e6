#include "shared/map/compile/start.h"

#define EYE_ABOVE_FLOOR 64.0
#define MOST_CANDIDATES 48 // of each sort
#define HEADINGS 8
#define GOOD_DISTANCE 384.0
#define CRAMPED 96.0
#define FROM_ORIGIN 256.0 // on each axis, in an empty map

/// Enough to put the middle of the screen on the floor, where the work is.
#define START_PITCH (-15.0)

/// The best first.
static const char *const start_classes[] = {
    "info_player_start",     "info_player_deathmatch",       "info_player_coop",    "info_player_teamspawn",
    "info_player_terrorist", "info_player_counterterrorist", "info_player_combine", "info_player_rebel"};

/// Lower is better; SIZE_MAX for what is no start at all.
static size_t start_rank(ng_text name)
{
    for (size_t i = 0; i < NG_COUNT(start_classes); i++)
        if (ng_text_is(name, start_classes[i]))
            return i;
    const bool is_start =
        (ng_text_starts_with(name, "info_player_") && !ng_text_contains(name, "intermission")) ||
        (ng_text_starts_with(name, "team_") && ng_text_contains(name, "spawn"));
    return is_start ? NG_COUNT(start_classes) : SIZE_MAX;
}

size_t ng_map_count_starts(const ng_map *map)
{
    size_t count = 0;
    NG_EACH (const ng_map_entity, entity, map->entities)
        count += start_rank(ng_map_value(map, entity, "classname")) < NG_COUNT(start_classes);
    return count;
}

static double eye_height(ng_dialect dialect)
{
    static const double heights[] = {22, 22, 22, 22, 26, 26, 68, 64};
    return heights[dialect];
}

static bool is_in_the_open(const ng_level *level, ng_dvec eye)
{
    return ng_level_trace(level, (ng_ray){eye, ng_unit_axis(2)}, 1, false) > 0;
}

static bool has_room_ahead(const ng_level *level, ng_dvec eye, int32_t yaw)
{
    return ng_level_trace(level, (ng_ray){eye, ng_view_basis((ng_view){.yaw = yaw}).axis[0]}, CRAMPED,
                          false) == CRAMPED;
}

/// A game often starts in a lift or behind a door, which do not move here.
static bool is_shut_in(const ng_level *level, ng_dvec eye)
{
    for (int32_t i = 0; i < HEADINGS; i++)
        if (has_room_ahead(level, eye, i * (NG_FULL_TURN / HEADINGS)))
            return false;
    return true;
}

static bool start_at_entity(ng_level *level, const ng_map *map)
{
    size_t best = SIZE_MAX;
    size_t tried[NG_COUNT(start_classes) + 1] = {0}; // by rank
    NG_EACH (const ng_prop, initial_prop, level->initial_props) {
        size_t rank = start_rank(ng_text_of(level->kinds.items[initial_prop->kind].name.text));
        if (rank >= best || tried[rank]++ >= MOST_CANDIDATES)
            continue;
        const ng_dvec eye =
            ng_add(ng_point_vector(initial_prop->pose.position), ng_dv(0, 0, eye_height(map->dialect)));
        if (is_shut_in(level, eye))
            rank += NG_COUNT(start_classes) + 1;
        if (rank < best && is_in_the_open(level, eye)) {
            best = rank;
            level->start_eye = ng_point_from(eye);
            level->start_view = ng_view_from(
                ng_degrees(ng_rotation_twist(initial_prop->pose.rotation, ng_unit_axis(2))), START_PITCH);
        }
    }
    return best != SIZE_MAX;
}

/// Scores a view by the rays that hit something; a close hit scores less.
static double interest_of(const ng_level *level, ng_dvec eye, ng_view view)
{
    const ng_basis basis = ng_view_basis(view);
    double interest = 0;
    for (int i = 0; i < 15; i++) {
        const int row = i / 5;
        const ng_ray ray = {
            eye, ng_normalize(ng_to_world(&basis, ng_dv(1, (i % 5 - 2) * 0.35, (row - 1) * 0.35)))};
        const double distance = ng_level_trace(level, ray, NG_WORLD_LIMIT, false);
        interest += distance < NG_WORLD_LIMIT ? ng_min(distance / GOOD_DISTANCE, 1) : 0;
    }
    return interest;
}

typedef struct scout {
    ng_level *level;
    double best;
} scout;

static void try_view(scout *s, ng_dvec eye, ng_view view)
{
    const double interest = is_in_the_open(s->level, eye) ? interest_of(s->level, eye, view) : 0;
    if (interest > s->best) {
        s->best = interest;
        s->level->start_eye = ng_point_from(eye);
        s->level->start_view = view;
    }
}

static void look_around(scout *s, ng_dvec eye)
{
    for (int i = 0; i < HEADINGS; i++)
        try_view(s, eye, ng_view_from(360.0 * i / HEADINGS, START_PITCH));
}

/// Entities are where the game is played, so beside them is inside the map. Floors come next; and a
/// model, with no inside, is seen from outside.
static void start_on_geometry(ng_level *level)
{
    scout s = {level, 0};
    level->start_eye = ng_point_from(ng_dv(0, 0, EYE_ABOVE_FLOOR));
    level->start_view = ng_view_from(45, START_PITCH);
    for (size_t i = 0; i < level->initial_props.count; i += level->initial_props.count / MOST_CANDIDATES + 1)
        look_around(&s,
                    ng_add(ng_point_vector(level->initial_props.items[i].pose.position), ng_dv(0, 0, 16)));
    for (size_t i = 0; i < level->brushes.count; i += level->brushes.count / MOST_CANDIDATES + 1) {
        const ng_bounds bounds = level->brushes.items[i].hull->bounds;
        look_around(&s, ng_along(ng_bounds_centre(bounds), ng_unit_axis(2),
                                 ng_bounds_half(bounds).z + EYE_ABOVE_FLOOR));
    }
    const ng_bounds whole = ng_level_bounds(level);
    for (int i = 0; i < HEADINGS && level->brushes.count > 0 && s.best < 5; i++) {
        const ng_view view = ng_view_from(360.0 * i / HEADINGS, 2 * START_PITCH);
        try_view(&s,
                 ng_along(ng_bounds_centre(whole), ng_view_basis(view).axis[0],
                          -1.6 * ng_length(ng_bounds_half(whole))),
                 view);
    }
}

static void start_above_origin(ng_level *level)
{
    const ng_dvec eye = ng_dv(-FROM_ORIGIN, -FROM_ORIGIN, FROM_ORIGIN);
    level->start_eye = ng_point_from(eye);
    level->start_view = ng_view_towards(ng_scale(eye, -1));
}

void ng_level_choose_start(ng_level *level, const ng_map *map)
{
    if (level->brushes.count + level->initial_props.count == 0)
        start_above_origin(level);
    else if (!start_at_entity(level, map))
        start_on_geometry(level);
    else if (!has_room_ahead(level, ng_point_vector(level->start_eye), level->start_view.yaw))
        look_around(&(scout){level, 0}, ng_point_vector(level->start_eye));
}
