#include "tests/support/maps.h"

#define LIGHT "// entity 1\n" ENTITY("light", LIGHT_ORIGIN "\"_mine\" \"caf\xE9\"\n")
#define AXES " [ 1 0 0 0 ] [ 0 -1 0 3.8147e-006 ] -0 1 1"

const sample_map sample_maps[] = {
    {NG_QUAKE, WORLD("{\n" SLAB("stone 0 0 0 1 1\n") "}\n") LIGHT},
    {NG_VALVE_220, WORLD("{\n" SLAB("stone" AXES "\n") "}\n") LIGHT},
    {NG_QUAKE_2, WORLD("{\n" SLAB("e1u1/stone 0 0 0 1 1 0 0 0\n") "}\n") LIGHT},
    {NG_QUAKE_2_VALVE_220, WORLD("{\n" SLAB("e1u1/stone" AXES " 1 0 0\n") "}\n") LIGHT},
    {NG_QUAKE_3, WORLD("{\n" SLAB("base/stone 0 0 0 0.5 0.5 0 4 0\n") "}\n" ARCH("base/arch")) LIGHT},
    {NG_QUAKE_3_BRUSHDEF, WORLD("{\nbrushDef\n{\n" SLAB(MATRIX "base/stone 0 0 0\n") "}\n}\n") LIGHT},
    {NG_DOOM_3, "Version 2\n" WORLD(DOOM_SLAB("\"textures/stone\""))
                    ENTITY("light", "\"name\" \"netgizmo_4\"\n" LIGHT_ORIGIN)},
    {NG_VMF,
     VMF(VMF_SLAB("BRICK/WALL", ""), "entity\n{\n\t\"id\" \"40\"\n\t\"classname\" \"light\"\n\t" LIGHT_ORIGIN
                                     "\tconnections\n\t{\n\t\t\"OnUser1\" \"a\x1B\\\"b\\\"\x1B\"\n\t}\n}\n")},
};

const char sample_fgd[] =
    "// A game\n@mapsize(-4096, 4096)\n"
    "@baseclass color(0 0 0) = Plain [ spawnflags(flags) = [ 1 : \"a ] in a string\" : 0 ] ]\n"
    "@BaseClass size(-16 -16 -24, 16 16 40) color(220 0 0) = Monster []\n"
    "@PointClass base(Monster, Plain) model({ \"path\": \":a(b\" }) = monster_knight : \"Knight\" + \"s\" "
    "[]\n"
    "@PointClass base(Monster) size(-32 -32 -24, 32 32 64) = monster_ogre:\"Ogre\"\n[\n "
    "target(target_destination)\n]\n"
    "@PointClass base(Later) = info_player_start []\n"
    "@NPCClass size(10 20 30) halfgridsnap = light []\n"
    "@SolidClass = func_door []\n"
    "@BaseClass size(-16 -16 -24, 16 16 32) = Later []\n";
