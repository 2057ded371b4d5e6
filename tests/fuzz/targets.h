// What the fuzzers run, and the tests on fewer inputs. Each aborts if a promise is broken.
#pragma once

#include "shared/net/protocol/messages.h"
#include "shared/sim/world/world.h"

typedef int fuzz_target(const uint8_t *bytes, size_t size);

/// How many inputs have got past the decoder.
extern size_t fuzz_inputs_read;

/// If the map is read, it exports unchanged, and with edits it exports as a map that is read too.
fuzz_target fuzz_map;

/// As a brush's data. If a world takes it, the brush is turned, cut and exported as a map that is read.
fuzz_target fuzz_brush;

/// As map text, and as the argument that a client makes of that. What is pasted is sound, is undone without a
/// trace, and exports as a map that is read.
fuzz_target fuzz_paste;

/// Entity definitions.
fuzz_target fuzz_fgd, fuzz_def, fuzz_ent;

/// These take datagrams, each after a byte with its length.
fuzz_target fuzz_upload, fuzz_download, fuzz_secure_channel;

fuzz_target fuzz_level, fuzz_recording, fuzz_world_file, fuzz_request;

/// As a scenario, a list of pinned keys, and a key.
fuzz_target fuzz_text;

/// As a miptex, a WAL, a PCX, and a PNG, TGA or JPEG.
fuzz_target fuzz_picture;

/// MDL, MD2, MD3, BSP and sprites. The input's last byte also chooses the skin and the frame.
fuzz_target fuzz_model;

/// An archive is a PAK or a PK3.
fuzz_target fuzz_wad, fuzz_shader, fuzz_gltf, fuzz_archive, fuzz_model_expression;

/// As it is sent, and as it is before it is compressed.
fuzz_target fuzz_asset;

/// Datagrams, to a server that answers requests for assets and to a client that has made some.
fuzz_target fuzz_bulk;

/// Datagrams, to a game's server and client, which play on. The function gives a valid input.
fuzz_target fuzz_session;
ng_bytes fuzz_session_traffic(void);

/// A game's saved world, with its checksum mended. If it loads, saving and loading it again changes nothing.
fuzz_target fuzz_saved_objects;

/// Removes one from an input of datagrams. False at the end.
bool fuzz_take_datagram(const uint8_t **bytes, size_t *size, ng_datagram *datagram);

/// Of a recording, so that damage gets past the checksums, to what they guard.
void fuzz_mend_checksums(uint8_t *bytes, size_t size);

void fuzz_require(bool condition, const char *what);
void fuzz_edit_and_export(const ng_level *level);

/// It lasts as long as the program.
const ng_level *fuzz_workshop(void);

/// The workshop with its props, two editors, and a viewer whose number is 3.
ng_world *fuzz_world(void);
