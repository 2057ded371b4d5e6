// zlib, in the form that a session takes for its large arguments.
#pragma once

#include "shared/net/protocol/large_arguments.h"

ng_compressor ng_zlib_compress;
ng_expander ng_zlib_expand;
