// An ng_object_kind, checked and copied into the simulation's terms.
#pragma once

#include "shared/library/session/failure.h"
#include "shared/sim/fields/fields.h"

/// What two machines compare, so as to say which differs.
typedef enum ng_kind_aspect {
    NG_ASPECT_SHAPE,
    NG_ASPECT_FIELDS,
    NG_ASPECT_WIDGETS,
    NG_ASPECT_COUNT,
} ng_kind_aspect;

typedef struct ng_host_kind {
    ng_name name;
    size_t index; // in the host's array
    ng_freedom freedom;
    NG_ARRAY(ng_hull *) hulls;
    ng_kind_fields fields;
    uint32_t digests[NG_ASPECT_COUNT];
} ng_host_kind;

/// Whether it is 1 to 63 bytes of printable UTF-8. It may be NULL.
bool ng_is_host_name(const char *name);

/// `kind` has its index and its space, and is otherwise zero. Free it even if this fails.
ng_result ng_host_kind_init(ng_host_kind *kind, const ng_object_kind *given, ng_session_error *error);
void ng_host_kind_free(ng_host_kind *kind);
