// The fields of a kind that a game has registered. Each is a part of a prop's data, under its own name: a
// letter for its type, and then a little-endian double or the bytes. A field at its initial value has no
// part, and one whose part does not suit it reads as that value.
#pragma once

#include "shared/sim/fields/host_space.h"
#include "shared/sim/world/world.h"

#include <netgizmo/session.h>

typedef struct ng_kind_field {
    ng_name name;
    double initial, least, most;
    size_t room; // 0 for a number
    double step; // 0 for none
    bool wraps;
} ng_kind_field;

/// An ng_object_widget, in the simulation's terms.
typedef struct ng_field_widget {
    ng_gizmo_handle handle;    // along X, or facing the view
    ng_handle_options options; // the handle's, in map units
    ng_rotation axes;          // from the handle's own to the prop's
    size_t field_count;
    size_t fields[3];
    ng_dvec offset; // in the host's space
    double rate;
    ng_dvec (*locate)(const ng_field_value *fields);
} ng_field_widget;

typedef struct ng_kind_fields {
    ng_host_space space;
    NG_ARRAY(ng_kind_field) fields;
    NG_ARRAY(ng_field_widget) widgets;
} ng_kind_fields;

/// Its index, or else the number of fields.
size_t ng_field_named(const ng_kind_fields *kind, ng_text name);

/// The bytes point into `data`.
void ng_fields_read(const ng_kind_fields *kind, ng_blob data, ng_field_value values[NG_MAX_FIELDS]);

/// Whether the part is one of the kind's, with a value that suits it or with none.
bool ng_field_accepts(const ng_kind_fields *kind, ng_blob_part part);

/// The nearest value that a field of a number can have. `number` may be infinite.
double ng_field_fit(const ng_kind_field *field, double number);

/// Adds to a patch what gives the field that value, kept within its limits. The value must be finite, or fit.
void ng_field_patch(const ng_kind_field *field, ng_field_value value, ng_bytes *patch);

/// For saving: the data with a part for every number, so that a new initial value does not change it. The
/// other undoes that. Both replace `*out`, and return it.
ng_blob ng_fields_with_initials(const ng_kind_fields *kind, ng_blob data, ng_bytes *out);
ng_blob ng_fields_without_initials(const ng_kind_fields *kind, ng_blob data, ng_bytes *out);
