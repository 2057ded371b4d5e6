// Small maps in each dialect. Each has a floor whose top is z = 0, and a light at 10 20.50 40.
#pragma once

#include "shared/map/parse/mapfile.h"

#define LIGHT_ORIGIN "\"origin\" \"10  20.50 4e1\"\n"

typedef struct sample_map {
    ng_dialect dialect;
    const char *text;
} sample_map;

extern const sample_map sample_maps[NG_VMF + 1];
extern const char sample_fgd[];

/// A VMF with these blocks in its world, and these after it.
#define VMF(solids, entities)                                                                    \
    "versioninfo\n{\n\t\"formatversion\" \"100\"\n}\nworld\n{\n\t\"id\" \"1\"\n\t\"classname\" " \
    "\"worldspawn\"\n" solids "}\n" entities "cameras\n{\n}\n"
#define VMF_SIDE(plane, material, more) \
    "side\n{\n\"id\" \"7\"\n\"plane\" \"" plane "\"\n\"material\" \"" material "\"\n" more "}\n"

/// From -256 -256 -16 to 256 256 0, with more in its top side.
#define VMF_SLAB(material, top)                                                   \
    "solid\n{\n\"id\" \"2\"\n" VMF_SIDE("(0 0 0) (0 1 0) (1 0 0)", material, top) \
        VMF_SIDE("(-256 0 0) (-256 1 0) (-256 0 1)", material, "")                \
            VMF_SIDE("(256 0 0) (256 0 1) (256 1 0)", material, "")               \
                VMF_SIDE("(0 -256 0) (0 -256 1) (1 -256 0)", material, "")        \
                    VMF_SIDE("(0 256 0) (1 256 0) (0 256 1)", material, "")       \
                        VMF_SIDE("(0 0 -16) (1 0 -16) (0 1 -16)", material, "") "}\n"

/// The same slab's faces in a .map, each followed by `rest`.
#define SLAB(rest)                                                                             \
    "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) " rest "( -256 0 0 ) ( -256 1 0 ) ( -256 0 1 ) " rest       \
    "( 256 0 0 ) ( 256 0 1 ) ( 256 1 0 ) " rest "( 0 -256 0 ) ( 0 -256 1 ) ( 1 -256 0 ) " rest \
    "( 0 256 0 ) ( 1 256 0 ) ( 0 256 1 ) " rest "( 0 0 -16 ) ( 1 0 -16 ) ( 0 1 -16 ) " rest

/// From x to `end`, and from 0 to 32 in y and z.
#define CUBE(x, end)                                                                               \
    "{\n( 0 0 32 ) ( 0 1 32 ) ( 1 0 32 ) a 0 0 0 1 1\n( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1\n" \
    "( " x " 0 0 ) ( " x " 1 0 ) ( " x " 0 1 ) a 0 0 0 1 1\n"                                      \
    "( " end " 0 0 ) ( " end " 0 1 ) ( " end " 1 0 ) a 0 0 0 1 1\n"                                \
    "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) a 0 0 0 1 1\n( 0 32 0 ) ( 1 32 0 ) ( 0 32 1 ) a 0 0 0 1 1\n}\n"

#define MATRIX "( ( 0.0078125 0 0 ) ( 0 0.0078125 0 ) ) "
#define DOOM_SLAB(texture)                                                                             \
    "{\nbrushDef3\n{\n( 0 0 1 0 ) " MATRIX texture " 0 0 0\n( 0 0 -1 -16 ) " MATRIX texture " 0 0 0\n" \
    "( 1 0 0 -256 ) " MATRIX texture " 0 0 0\n( -1 0 0 -256 ) " MATRIX texture " 0 0 0\n"              \
    "( 0 2 0 -128 ) " MATRIX texture " 0 0 0\n( 0 -1 0 -256 ) " MATRIX texture " 0 0 0\n}\n}\n"

/// An arch over x from 600 to 800, whose crown is at z = 50.
#define ARCH(texture)                                                \
    "{\npatchDef2\n{\n" texture "\n( 3 3 0 0 0 )\n(\n"               \
    "( ( 600 -64 0 0 0 ) ( 600 0 0 0 0 ) ( 600 64 0 0 0 ) )\n"       \
    "( ( 700 -64 100 0 0 ) ( 700 0 100 0 0 ) ( 700 64 100 0 0 ) )\n" \
    "( ( 800 -64 0 0 0 ) ( 800 0 0 0 0 ) ( 800 64 0 0 0 ) )\n)\n}\n}\n"

#define ENTITY(name, body) "{\n\"classname\" \"" name "\"\n" body "}\n"
#define WORLD(body) ENTITY("worldspawn", body)
