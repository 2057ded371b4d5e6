#include "tests/support/damage.h"

#include "shared/os/file.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

void fuzz(fuzz_target *target, const char *name, ng_bytes valid, size_t span, int rounds)
{
    if (getenv("NETGIZMO_CORPUS") != NULL) {
        char path[1024];
        snprintf(path, sizeof(path), "%s/%s", getenv("NETGIZMO_CORPUS"), name);
        write_bytes(path, valid.items, valid.count);
    }
    fuzz_inputs_read = 0;
    target(valid.items, valid.count);
    const size_t whole = fuzz_inputs_read;
    cr_assert_gt(whole, 0, "the valid %s was refused", name);
    ng_random random = {.seed = valid.count};
    uint8_t *copy = ng_alloc(valid.count, 1);
    for (int round = 0; round < rounds; round++) {
        memcpy(copy, valid.items, valid.count);
        for (int hits = 0; hits <= round % 3; hits++)
            copy[valid.count - 1 - random_below(&random, span < valid.count ? span : valid.count)] ^=
                (uint8_t)(1 << random_below(&random, 8));
        target(copy, round % 16 == 0 ? random_below(&random, valid.count) : valid.count);
    }
    cr_assert(fuzz_inputs_read > whole && fuzz_inputs_read < whole * (size_t)(rounds + 1), "%s: %zu read",
              name, fuzz_inputs_read);
    free(copy);
    free(valid.items);
}

ng_bytes bytes_of(const char *text)
{
    ng_bytes bytes = {0};
    ng_bytes_append(&bytes, text, strlen(text));
    return bytes;
}

ng_bytes file_bytes(const char *path)
{
    ng_error error;
    ng_buffer text = {0};
    cr_assert(ng_file_read(path, &text, &error), "%s", error.message);
    return (ng_bytes){(uint8_t *)text.items, text.count, text.capacity};
}

void add_datagram(ng_bytes *input, const uint8_t *bytes, size_t size)
{
    CHECK(size < 255, "%zu bytes", size);
    NG_PUSH(*input, (uint8_t)size);
    ng_bytes_append(input, bytes, size);
}

void add_message(ng_bytes *input, ng_message *message)
{
    ng_datagram datagram;
    ng_message_write(message, &datagram);
    add_datagram(input, datagram.bytes, datagram.size);
}
