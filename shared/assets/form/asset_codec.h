// An asset as it is sent and cached. docs/protocol.md has the layout.
#pragma once

#include "shared/assets/form/asset.h"

/// In bytes, once it is compressed.
#define NG_LARGEST_ASSET ((size_t)48 << 20)

/// The asset must pass ng_asset_check(). The caller frees the result's items.
ng_bytes ng_asset_encode(const ng_asset *asset);

/// False, with the asset empty, unless the bytes are an asset that passes that check.
bool ng_asset_decode(ng_text bytes, ng_asset *asset);

/// The same for the bytes before they are compressed.
ng_bytes ng_asset_write(const ng_asset *asset);
bool ng_asset_read(ng_text bytes, ng_asset *asset);
