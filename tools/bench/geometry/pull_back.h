// The plain way to place a box: trace forward, trace down, and shorten the first trace while it is stuck.
#pragma once

#include "tools/bench/geometry/aims.h"
#include "tools/bench/geometry/bullet.h"

#define NG_PULL_BACK_STEP 4

/// The loop asks Bullet if there is one, and otherwise the level.
typedef struct ng_plain_world {
    const ng_level *level;
    ng_bullet *bullet;
} ng_plain_world;

/// The level's solid brushes; NULL in a build without Bullet.
ng_bullet *ng_bullet_from(const ng_level *level);

/// Where the user wants the box, stuck or not; false if there is no floor there.
bool ng_pull_back_target(ng_plain_world world, const ng_bench_aim *aim, ng_dvec *centre);

ng_placement ng_pull_back(ng_plain_world world, const ng_bench_aim *aim);
