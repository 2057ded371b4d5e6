#include "shared/assets/form/asset_request.h"

#include "shared/assets/form/byte_reader.h"
#include "shared/base/hash.h"

#define WANTS_BYTES 0x80U

ng_asset_name ng_asset_name_make(ng_asset_type type, ng_text text)
{
    ng_asset_name name = {.type = type};
    if (text.length > 0 && text.length < sizeof(name.text) && memchr(text.start, '\0', text.length) == NULL)
        memcpy(name.text, text.start, text.length);
    return name;
}

uint64_t ng_asset_name_hash(const ng_asset_name *name)
{
    return ng_hash(ng_text_hash(ng_text_of(name->text)),
                   (uint64_t)name->type << 32 | (uint64_t)name->skin << 16 | name->frame);
}

void ng_asset_request_write(const ng_asset_request *request, ng_bytes *out)
{
    const ng_asset_name *name = &request->name;
    const uint8_t fields[] = {(uint8_t)(name->type | (request->wants_bytes ? WANTS_BYTES : 0)),
                              (uint8_t)name->skin,
                              (uint8_t)(name->skin >> 8),
                              (uint8_t)name->frame,
                              (uint8_t)(name->frame >> 8),
                              (uint8_t)strlen(name->text)};
    ng_bytes_append(out, fields, sizeof(fields));
    ng_bytes_append(out, name->text, strlen(name->text));
}

size_t ng_asset_request_read(ng_text bytes, ng_asset_request *request)
{
    ng_byte_reader r = ng_byte_reader_at(bytes, 0);
    const uint32_t first = ng_read_unsigned(&r, 1);
    const uint16_t skin = ng_read_u16(&r);
    const uint16_t frame = ng_read_u16(&r);
    const ng_text text = ng_read_name(&r, ng_read_unsigned(&r, 1));
    *request = (ng_asset_request){ng_asset_name_make((first & ~WANTS_BYTES) % NG_ASSET_TYPE_COUNT, text),
                                  (first & WANTS_BYTES) != 0};
    if (request->name.type == NG_ASSET_MODEL) {
        request->name.skin = skin;
        request->name.frame = frame;
    }
    return r.failed ? 0 : (size_t)r.at;
}

ng_asset_head ng_asset_head_of(ng_text bytes)
{
    return (ng_asset_head){(uint32_t)bytes.length, ng_key_hash(&(ng_key){{0}}, bytes.start, bytes.length)};
}

void ng_asset_head_write(ng_asset_head head, ng_bytes *out)
{
    for (int i = 0; i < 4; i++)
        NG_PUSH(*out, (uint8_t)(head.size >> 8 * i));
    ng_bytes_append(out, head.hash.bytes, NG_KEY_SIZE);
}

ng_asset_head ng_asset_head_read(ng_text bytes)
{
    ng_byte_reader r = ng_byte_reader_at(bytes, 0);
    ng_asset_head head = {.size = ng_read_u32(&r)};
    memcpy(head.hash.bytes, bytes.start + r.at, NG_KEY_SIZE);
    return head;
}
