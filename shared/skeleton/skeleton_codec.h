// A skeleton as bytes, which levels store.
#pragma once

#include "shared/skeleton/skeleton.h"

/// The caller frees the result's items.
ng_bytes ng_skeleton_write(const ng_skeleton *skeleton);

/// The most that that can come to.
size_t ng_skeleton_longest_encoding(const ng_skeleton *skeleton);

/// The skeleton is finished; or NULL, if the bytes are not a valid one.
ng_skeleton *ng_skeleton_read(ng_text bytes);

/// Of one that is finished. NULL gives NULL.
ng_skeleton *ng_skeleton_copy(const ng_skeleton *skeleton);
