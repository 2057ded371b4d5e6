// Files for a folder of props.
#pragma once

#include "tests/support/editing.h"
#include "tests/support/maps.h"

/// A box from 100 0 `bottom` to 132 16 `top`, each of whose faces is written by `FACE(points, rest)`.
#define BOX_FACES(FACE, bottom, top, rest)                           \
    FACE("(0 0 " top ") (0 1 " top ") (1 0 " top ")", rest)          \
    FACE("(0 0 " bottom ") (1 0 " bottom ") (0 1 " bottom ")", rest) \
    FACE("(100 0 0) (100 1 0) (100 0 1)", rest)                      \
    FACE("(132 0 0) (132 0 1) (132 1 0)", rest)                      \
    FACE("(0 0 0) (0 0 1) (1 0 0)", rest)                            \
    FACE("(0 16 0) (1 16 0) (0 16 1)", rest)
#define MAP_FACE(points, rest) points " " rest "\n"
#define VMF_FACE(points, rest) VMF_SIDE(points, "oak", rest)

#define MAP_BOX(bottom, top, rest) "{\n" BOX_FACES(MAP_FACE, bottom, top, rest) "}\n"
#define VMF_BOX(bottom, top, rest) "solid\n{\n" KEY("id", "2") BOX_FACES(VMF_FACE, bottom, top, rest) "}\n"
#define OAK_BOX(bottom, top) MAP_BOX(bottom, top, "oak 3 5 0 1 1")

#define GATE_DOOR ENTITY("func_door", KEY("targetname", "gate") KEY("angle", "90") OAK_BOX("16", "48"))
#define GATE_TRIGGER \
    ENTITY("trigger_once", KEY("target", "gate") KEY("killtarget", "outside") OAK_BOX("48", "64"))
#define GATE_LIGHT ENTITY("light", KEY("origin", "140 8 80") KEY("targetname", "lamp") KEY("_tb_group", "1"))

/// A step, a door on it, a trigger for that, and a light. The middle of the first two is 116 8 24.
#define GATE WORLD(OAK_BOX("0", "16")) GATE_DOOR GATE_TRIGGER GATE_LIGHT
