#pragma once

/// The built-in map, as .map text that the caller frees. Its floor is at z = 0, and is clear
/// within 192 units of the origin.
char *ng_workshop_source(void);
