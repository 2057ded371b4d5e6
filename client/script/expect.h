// A script's checks on what its player draws.
#pragma once

#include "client/predict/scene.h"
#include "shared/base/error.h"

bool ng_expect_prop(const ng_scene *scene, ng_dvec position, ng_error *failure);
bool ng_expect_props(const ng_scene *scene, size_t count, ng_error *failure);
bool ng_expect_selected(const ng_scene *scene, size_t count, ng_error *failure);
