// The first half of a reload: one transaction carries the world's file over to the new map, and reads back
// what the server is to go on with. The server waits for it, so nothing is edited in between.
#pragma once

#include "server/saving.h"
#include "server/store/carry_over.h"

/// Gives the file the level `desc->to`. On failure nothing has changed, and both results are empty.
bool ng_reload_file(ng_saving *saving, const ng_carry_over_desc *desc, FILE *log, ng_carried *carried,
                    ng_contents *contents, ng_error *error);

/// What the host did, as a sentence with no subject.
ng_error ng_reload_summary(const ng_carried *carried, const ng_level *level);
