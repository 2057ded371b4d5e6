// A glTF file's own JSON and numbers. Skins are read from these, since Assimp knows a joint only by its name,
// which may be missing or repeated, and takes weights only as floats.
#pragma once

#include "shared/assets/readers/mount.h"

#include <jansson.h>

typedef NG_ARRAY(double) ng_gltf_numbers;

typedef struct ng_gltf_document {
    ng_mounted_file file;
    ng_buffer bytes;
    json_t *json;                // NULL if it cannot be parsed...
    json_error_t problem;        // ...for this reason
    ng_text chunks;              // of a .glb: all that follows the JSON
    NG_ARRAY(ng_buffer) buffers; // each is empty until it is needed
    ng_error *error;             // for the calls that fail
} ng_gltf_document;

/// A model names its files by URIs, with %20 for a space.
ng_mounted_file ng_gltf_find_file(ng_mount *mount, const char *uri);

/// Appends the bytes of a model or of a buffer. Any other file is left unread, or it would be sent as
/// vertices.
bool ng_gltf_read_file(ng_mount *mount, const char *uri, ng_buffer *bytes, ng_error *error);

/// It fails only if the file cannot be read at all. Free the document in either case.
bool ng_gltf_document_read(ng_gltf_document *document, ng_mounted_file file, ng_error *error);
void ng_gltf_document_free(ng_gltf_document *document);

/// Appends the file without its skins and animations, and with each node's index as its name. One that cannot
/// be parsed is left as it is.
void ng_gltf_document_write_rigid(const ng_gltf_document *document, ng_buffer *bytes);

/// SIZE_MAX for anything but a whole number from 0 up.
size_t ng_gltf_index(const json_t *number);

/// An item of one of the file's lists, such as "nodes"; or NULL.
json_t *ng_gltf_item(const ng_gltf_document *document, const char *list, size_t index);

/// Replaces `*numbers` with those of the accessor that `index` names, which must have `width` for each item.
bool ng_gltf_read_accessor(ng_gltf_document *document, const json_t *index, size_t width,
                           ng_gltf_numbers *numbers);
