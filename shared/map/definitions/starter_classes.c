#include "shared/map/definitions/starter_classes.h"

#include "shared/map/compile/classes.h"

typedef struct starter_set {
    double feet, head; // of a player, from the origin
    const char *players, *others;
} starter_set;

#define STARTS "info_player_start info_player_deathmatch"
#define PLAYER_HALF_WIDTH 16

static const starter_set sets[] = {
    [NG_GAME_QUAKE] = {-24, 32, STARTS " info_player_coop",
                       "light info_null info_intermission info_teleport_destination path_corner item_health "
                       "item_armor1 item_shells weapon_supershotgun weapon_nailgun monster_army monster_dog"},
    [NG_GAME_HEXEN_2] = {0, 56, STARTS " info_player_coop", "light info_null path_corner"},
    [NG_GAME_HALF_LIFE] =
        {-36, 36, STARTS,
         "light light_spot light_environment info_target path_corner item_suit weapon_crowbar"},
    [NG_GAME_QUAKE_2] =
        {-24, 32, STARTS " info_player_coop",
         "light info_null info_player_intermission path_corner weapon_shotgun ammo_shells monster_soldier"},
    [NG_GAME_QUAKE_3] =
        {-24, 32, STARTS,
         "light info_null info_player_intermission target_position weapon_shotgun ammo_shells item_health"},
    [NG_GAME_DOOM_3] = {0, 74, STARTS, "light target_null path_corner speaker"},
    [NG_GAME_SOURCE] = {0, 72, STARTS, "light light_spot light_environment info_target env_cubemap"},
};

static void add_classes(ng_classes *classes, const char *names, ng_class_look look)
{
    for (ng_text rest = ng_text_of(names), name; (name = ng_text_take_word(&rest)).length > 0;)
        ng_classes_get(classes, name, look);
}

void ng_level_add_starter_classes(ng_level *level, ng_game game)
{
    const starter_set *set = &sets[game];
    const ng_bounds player = {ng_dv(-PLAYER_HALF_WIDTH, -PLAYER_HALF_WIDTH, set->feet),
                              ng_dv(PLAYER_HALF_WIDTH, PLAYER_HALF_WIDTH, set->head)};
    ng_classes classes = ng_classes_make(level);
    add_classes(&classes, set->players, (ng_class_look){.has_size = true, .size = player});
    add_classes(&classes, set->others, (ng_class_look){0});
    ng_classes_free(&classes);
}
