// What a client asks for on the bulk channel, and the head of each answer. Answers come in the order of the
// requests.
#pragma once

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/transport/keys.h"

typedef enum ng_asset_type {
    NG_ASSET_TEXTURE,      // by its name on a face
    NG_ASSET_MODEL,        // by its path in the game
    NG_ASSET_PROP,         // the glTF model of a kind, by the kind's name
    NG_ASSET_TEXTURE_LIST, // the name of every texture that the host has, a line each
    NG_ASSET_TYPE_COUNT,
} ng_asset_type;

typedef struct ng_asset_name {
    ng_asset_type type;
    uint16_t skin, frame; // of a model
    char text[256];
} ng_asset_name;

/// A text that is too long, or holds a zero, becomes an empty one.
ng_asset_name ng_asset_name_make(ng_asset_type type, ng_text text);

/// Letter case makes no difference to it.
uint64_t ng_asset_name_hash(const ng_asset_name *name);

typedef struct ng_asset_request {
    ng_asset_name name;
    bool wants_bytes; // after the head
} ng_asset_request;

#define NG_LONGEST_ASSET_REQUEST 262

void ng_asset_request_write(const ng_asset_request *request, ng_bytes *out);

/// Returns its size, or 0 if it is not whole yet. Any bytes are some request.
size_t ng_asset_request_read(ng_text bytes, ng_asset_request *request);

typedef struct ng_asset_head {
    uint32_t size; // of the encoded asset; 0 if the host has none by that name
    ng_key hash;   // of those bytes
} ng_asset_head;

#define NG_ASSET_HEAD_SIZE (4 + NG_KEY_SIZE)

ng_asset_head ng_asset_head_of(ng_text bytes);
void ng_asset_head_write(ng_asset_head head, ng_bytes *out);

/// There must be NG_ASSET_HEAD_SIZE bytes.
ng_asset_head ng_asset_head_read(ng_text bytes);
