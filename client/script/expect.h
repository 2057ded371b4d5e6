// A script's checks on what its player draws.
#pragma once

#include "client/net/client.h"

bool ng_expect_prop(const ng_scene *scene, ng_dvec position, ng_error *failure);
bool ng_expect_props(const ng_scene *scene, size_t count, ng_error *failure);
bool ng_expect_selected(const ng_scene *scene, size_t count, ng_error *failure);
bool ng_expect_corrections(const ng_client *client, size_t count, ng_error *failure);
