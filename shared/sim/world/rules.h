// The version of the simulation's rules, which recordings carry.
#pragma once

/// Raise it, once for a release, when the same commands on the same map can give another result. The
/// recording that tools/determinism replays is then made again.
#define NG_RULES_VERSION 2
