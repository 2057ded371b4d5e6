// A put is a change that a game's code asks for: it adds a prop, moves one, or sets some of its fields. A
// client sends it as a command's argument, and a server's host makes its own changes of them too.
#pragma once

#include "shared/codec/stream.h"
#include "shared/sim/fields/fields.h"

typedef struct ng_put {
    ng_id id;     // unset to add a prop...
    int32_t kind; // ...of this kind
    bool has_pose;
    ng_pose pose;
    ng_blob patch;         // borrowed
    bool is_grouped;       // it joins the player's last undo step...
    uint32_t steps_before; // ...unless that is one of these, which were done before the group began
} ng_put;

void ng_stream_pose(ng_stream *s, ng_pose *pose);

/// The caller frees the items.
ng_bytes ng_put_write(ng_put put);

/// The patch is left pointing into the bytes.
bool ng_put_read(ng_text bytes, ng_put *put);

/// Whether a prop of that kind may have the pose.
bool ng_kind_allows_pose(const ng_kind *kind, ng_pose pose);

/// Gives the prop as the put leaves it, with any new data in `made`. One that is added has no id yet.
ng_refusal ng_put_apply(const ng_world *world, const ng_put *put, ng_blobs *made, ng_prop *prop);

/// Another player than `player` who holds what it would change; or 0.
uint32_t ng_put_holder(const ng_world *world, uint32_t player, const ng_put *put);
