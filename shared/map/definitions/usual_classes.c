#include "shared/map/definitions/usual_classes.h"

#include "shared/map/definitions/inheritance.h"

// Each is an FGD. A game's own text follows the common one, and extends or replaces its classes.
static const char common[] =
    "@BaseClass = Named [ targetname(target_source) : \"Name\" ]"
    "@BaseClass base(Named) = Mover [ speed(float) : \"Speed\" : 100 : \"In units a second.\""
    " dmg(integer) : \"Damage when blocked\" : 2 ]"
    "@BaseClass base(Mover) = Slider [ target(target_destination) : \"Target\""
    " angle(float) : \"Direction\" : 0 : \"A yaw; or -1 for up, and -2 for down.\""
    " lip(float) : \"Lip\" : 8 : \"How much less than its own length it travels.\""
    " wait(float) : \"Wait\" : 3 : \"Seconds before it returns; -1 for never.\""
    " health(integer) : \"Health\" : 0 : \"If above 0, it must be shot.\" ]"
    "@SolidClass base(Slider) = func_door : \"A sliding door.\" [ spawnflags(flags) = [ 1 : \"Starts open\" "
    "] ]"
    "@SolidClass base(Slider) = func_button : \"A button.\" [ speed(float) : \"Speed\" : 40"
    " lip(float) : \"Lip\" : 4 wait(float) : \"Wait\" : 1 ]"
    "@SolidClass base(Mover) = func_plat : \"A platform. It is built at its top, and starts lowered.\" ["
    " speed(float) : \"Speed\" : 150 height(float) : \"Travel\" : : \"Without it, 8 less than its own "
    "height.\" ]"
    "@PointClass base(Named) = light : \"A light.\" [ light(float) : \"Brightness\" : 300"
    " _color(color1) : \"Colour\" : \"1 1 1\" target(target_destination) : \"Spotlight's target\" ]";

static const char quake[] =
    "@ExtendClass = light [ wait(float) : \"Fade\" : 1 : \"Above 1, it fades over a shorter distance.\""
    " delay(choices) : \"Falloff\" : 0 = [ 0 : \"Linear\" 1 : \"1 / distance\" 2 : \"1 / distance squared\""
    "  3 : \"None\" 4 : \"Local minimum\" 5 : \"1 / distance squared, capped\" ]"
    " style(integer) : \"Style\" : 0 : \"0 is steady; 1 to 11 flicker or pulse.\""
    " mangle(string) : \"Spotlight's direction\" : : \"Yaw, pitch and roll. A pitch of -90 is down.\""
    " angle(float) : \"Spotlight's cone\" : 40 spawnflags(flags) = [ 1 : \"Starts off\" ] ]"
    "@ExtendClass = func_door [ message(string) : \"Message when touched\" sounds(integer) : \"Sounds\" : 0"
    " spawnflags(flags) = [ 4 : \"Not linked to doors that it touches\" 8 : \"Needs the gold key\""
    "  16 : \"Needs the silver key\" 32 : \"Toggles\" ] ]";

static const char half_life[] =
    "@PointClass base(Named) = light : \"A light.\" ["
    " _light(color255) : \"Colour and brightness\" : \"255 255 128 200\" style(integer) : \"Style\" : 0"
    " spawnflags(flags) = [ 1 : \"Starts off\" ] ]"
    "@PointClass base(light) = light_spot : \"A spotlight.\" [ pitch(float) : \"Pitch\" : : \"-90 is down.\""
    " _cone(float) : \"Bright cone\" : 30 _cone2(float) : \"Whole cone\" : 45 ]"
    "@PointClass base(Named) = light_environment : \"The sun.\" ["
    " _light(color255) : \"Colour and brightness\" : \"255 255 128 200\" pitch(float) : \"Pitch\" ]"
    "@ExtendClass = func_door [ lip(float) : \"Lip\" : 0 spawnflags(flags) = [ 32 : \"Toggles\" ] ]";

static const char quake_2[] =
    "@ExtendClass = light [ style(integer) : \"Style\" : 0 _cone(float) : \"Spotlight's cone\" : 10"
    " spawnflags(flags) = [ 1 : \"Starts off\" ] ]"
    "@ExtendClass = func_door [ spawnflags(flags) = [ 4 : \"Crushes\" 8 : \"Not for monsters\" 32 : "
    "\"Toggles\" ] ]"
    "@ExtendClass = func_button [ wait(float) : \"Wait\" : 3 ]"
    "@ExtendClass = func_plat [ speed(float) : \"Speed\" : 200 lip(float) : \"Lip\" : 8 ]";

static const char quake_3[] =
    "@ExtendClass = light [ radius(float) : \"Spotlight's radius at its target\" : 64"
    " spawnflags(flags) = [ 1 : \"Linear falloff\" ] ]"
    "@ExtendClass = func_door [ speed(float) : \"Speed\" : 400 wait(float) : \"Wait\" : 2"
    " spawnflags(flags) = [ 4 : \"Crushes\" ] ]"
    "@ExtendClass = func_plat [ speed(float) : \"Speed\" : 200 lip(float) : \"Lip\" : 8 ]";

static const char doom_3[] =
    "@PointClass = light : \"A light.\" [ name(target_source) : \"Name\" _color(color1) : \"Colour\" : \"1 1 "
    "1\""
    " light_radius(vector) : \"Reach along each axis\" : \"300 300 300\" noshadows(boolean) : \"No shadows\" "
    ": 0 ]"
    "@SolidClass = func_door : \"A sliding door.\" [ name(target_source) : \"Name\""
    " movedir(float) : \"Direction\" : 0 : \"A yaw; or -1 for up, and -2 for down.\" lip(float) : \"Lip\" : 8"
    " speed(float) : \"Speed\" : 400 wait(float) : \"Wait\" : 3 start_open(boolean) : \"Starts open\" : 0 ]"
    "@SolidClass = func_plat : \"A platform.\" [ name(target_source) : \"Name\" height(float) : \"Travel\""
    " lip(float) : \"Lip\" : 8 ]";

static const char source[] =
    "@ExtendClass = light_spot [ _inner_cone(float) : \"Bright cone\" : 30 _cone(float) : \"Whole cone\" : "
    "45 ]"
    "@BaseClass base(Mover) = Linear [ movedir(angle) : \"Direction\" : \"0 0 0\" ]"
    "@SolidClass base(Linear) = func_door : \"A sliding door.\" [ lip(float) : \"Lip\" : 0"
    " wait(float) : \"Wait\" : 4 ]"
    "@SolidClass base(Linear) = func_button : \"A button.\" [ lip(float) : \"Lip\" : 0 ]"
    "@SolidClass base(Linear) = func_movelinear : \"A brush that slides.\" ["
    " movedistance(float) : \"Travel\" : 100 ]";

void ng_level_add_usual_classes(ng_level *level)
{
    static const char *const texts[][3] = {[NG_GAME_QUAKE] = {common, quake},
                                           [NG_GAME_HEXEN_2] = {common, quake},
                                           [NG_GAME_HALF_LIFE] = {common, half_life},
                                           [NG_GAME_QUAKE_2] = {common, quake_2},
                                           [NG_GAME_QUAKE_3] = {common, quake_3},
                                           [NG_GAME_DOOM_3] = {doom_3},
                                           [NG_GAME_SOURCE] = {common, half_life, source}};
    const char *const *files = texts[level->keys.game];
    ng_warnings warnings = {0};
    ng_error error;
    ng_definitions all = ng_definitions_make(&warnings, &error);
    for (size_t i = 0; i < NG_COUNT(texts[0]) && files[i] != NULL; i++)
        ng_parse_fgd(&all, "usual classes", files[i]);
    ng_definitions_add_built_in(&all, &level->class_defs);
    ng_definitions_free(&all);
    ng_warnings_free(&warnings);
}
