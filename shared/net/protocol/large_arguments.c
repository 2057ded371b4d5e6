#include "shared/net/protocol/large_arguments.h"

#include "shared/codec/stream.h"

void ng_large_argument_write(ng_bytes *stream, ng_text argument, ng_compressor *compress)
{
    NG_RESERVE(*stream, stream->count + NG_ARGUMENT_HEAD + argument.length);
    uint8_t *head = stream->items + stream->count;
    uint8_t *body = head + NG_ARGUMENT_HEAD;
    uint32_t size = compress != NULL ? (uint32_t)compress(argument, body, argument.length - 1) : 0;
    if (size == 0) {
        size = (uint32_t)argument.length;
        memcpy(body, argument.start, size);
    }
    ng_stream s = ng_stream_writer(head, NG_ARGUMENT_HEAD);
    ng_stream_bits(&s, &size, 32);
    stream->count += NG_ARGUMENT_HEAD + size;
}

ng_argument_state ng_large_argument_find(ng_text stream, size_t size, ng_text *packed)
{
    if (stream.length < NG_ARGUMENT_HEAD)
        return NG_ARGUMENT_AWAITED;
    uint32_t packed_size = 0;
    ng_stream s = ng_stream_reader((const uint8_t *)stream.start, NG_ARGUMENT_HEAD);
    ng_stream_bits(&s, &packed_size, 32);
    if (packed_size == 0 || packed_size > size)
        return NG_ARGUMENT_MALFORMED;
    if (stream.length < NG_ARGUMENT_HEAD + packed_size)
        return NG_ARGUMENT_AWAITED;
    *packed = (ng_text){stream.start + NG_ARGUMENT_HEAD, packed_size};
    return NG_ARGUMENT_WHOLE;
}

char *ng_large_argument_unpack(ng_text packed, size_t size, ng_expander *expand)
{
    if (packed.length == size)
        return ng_text_copy(packed);
    char *plain = ng_alloc(size, 1);
    if (expand != NULL && expand(packed, (uint8_t *)plain, size))
        return plain;
    ng_free(plain);
    return NULL;
}
