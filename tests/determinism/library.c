// Prints the hashes of the library's runs. The first line is pinned in library.hash. The second changes with
// the protocol, and need only be the same in every build.
#include "tests/determinism/runs.h"

#include <inttypes.h>

int main(void)
{
    check(ng_self_test());
    printf("%016" PRIx64 " %016" PRIx64 " %016" PRIx64 "\n", hash_gizmo_and_placer(), hash_meshes(),
           hash_session());
    printf("%016" PRIx64 "\n", hash_traffic());
    return 0;
}
