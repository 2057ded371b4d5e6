#include "shared/os/entropy.h"

#include <stdlib.h>
#include <unistd.h>

uint64_t ng_entropy(void)
{
    uint64_t bits = 0;
    if (getentropy(&bits, sizeof(bits)) != 0)
        abort();
    return bits;
}
