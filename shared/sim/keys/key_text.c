#include "shared/sim/keys/key_text.h"

#include <string.h>

#define LAST_OF_ASCII 0x7F
#define LAST_OF_LATIN_1 0xFF

/// The compilers of Quake 2 and Quake 3 stop at a longer one.
#define LONGEST_QUAKE_2_KEY_NAME 30

static bool is_in_latin_1(ng_text text)
{
    while (text.length > 0)
        if (ng_text_take_codepoint(&text) > LAST_OF_LATIN_1)
            return false;
    return true;
}

static size_t encoded_length(const ng_key_index *map, ng_text text)
{
    size_t characters = 0;
    for (ng_text rest = text; rest.length > 0; characters++)
        ng_text_take_codepoint(&rest);
    return map->is_latin_1 ? characters : text.length;
}

static bool has_byte(ng_text text, char byte)
{
    return memchr(text.start, byte, text.length) != NULL;
}

static ng_refusal check_characters(const ng_key_index *map, ng_text text)
{
    if (text.length == 0)
        return NG_REFUSED_NOTHING;
    if (has_byte(text, '"'))
        return NG_REFUSED_KEY_QUOTE;
    if (!ng_text_is_printable(text))
        return NG_REFUSED_KEY_UNPRINTABLE;
    if (map->is_latin_1 && !is_in_latin_1(text))
        return NG_REFUSED_KEY_ENCODING;
    if (text.start[text.length - 1] == '\\') // some readers take it to escape the closing quote
        return NG_REFUSED_KEY_BACKSLASH;
    // Quake's engine and its descendants take such a token for the entity's end, in quotes or not.
    return text.start[0] == '}' && map->game != NG_GAME_DOOM_3 ? NG_REFUSED_KEY_BRACE : NG_REFUSED_NOTHING;
}

ng_key_refusal ng_key_text_check(const ng_key_index *map, ng_map_key typed)
{
    const bool is_quake_2_or_3 = map->game == NG_GAME_QUAKE_2 || map->game == NG_GAME_QUAKE_3;
    const bool is_removal = typed.value.start == NULL;
    const uint32_t longest_name =
        is_quake_2_or_3 && !is_removal ? LONGEST_QUAKE_2_KEY_NAME : NG_LONGEST_KEY_NAME;
    const ng_text name = ng_text_trim(typed.name);
    if (name.length == 0)
        return (ng_key_refusal){NG_REFUSED_KEY_EMPTY, 0};
    if (typed.name.length > NG_LONGEST_KEY_NAME || encoded_length(map, name) > longest_name)
        return (ng_key_refusal){NG_REFUSED_KEY_TOO_LONG, longest_name};
    const uint32_t longest_value = NG_LONGEST_KEY_AND_VALUE - (uint32_t)typed.name.length;
    if (typed.value.length > longest_value)
        return (ng_key_refusal){NG_REFUSED_VALUE_TOO_LONG, longest_value};
    const ng_refusal of_name = check_characters(map, name);
    return (ng_key_refusal){of_name != NG_REFUSED_NOTHING ? of_name : check_characters(map, typed.value), 0};
}

void ng_key_text_encode(const ng_key_index *map, ng_text text, ng_buffer *out)
{
    const bool converts = map->is_latin_1 && is_in_latin_1(text);
    ng_buffer_add(out, converts ? ng_text_of("") : text);
    while (converts && text.length > 0)
        ng_buffer_add(out, (ng_text){&(char){(char)ng_text_take_codepoint(&text)}, 1});
}

void ng_key_text_decode(ng_text text, ng_buffer *out)
{
    const bool converts = !ng_is_utf_8(text);
    ng_buffer_add(out, converts ? ng_text_of("") : text);
    for (size_t i = 0; converts && i < text.length; i++) {
        const uint8_t byte = (uint8_t)text.start[i];
        const char pair[] = {(char)(0xC0 | byte >> 6), (char)(0x80 | (byte & 0x3F))};
        ng_buffer_add(out, byte > LAST_OF_ASCII ? (ng_text){pair, 2} : (ng_text){&text.start[i], 1});
    }
}

/// Nearly all of a map is ASCII, which this skips eight bytes at a time.
static ng_text skip_ascii(ng_text text)
{
    const char *at = text.start;
    for (uint64_t word = 0; text.start + text.length - at >= (ptrdiff_t)sizeof(word); at += sizeof(word)) {
        memcpy(&word, at, sizeof(word));
        if ((word & 0x8080808080808080U) != 0)
            break;
    }
    return ng_text_skip(text, (size_t)(at - text.start));
}

bool ng_is_utf_8(ng_text text)
{
    while ((text = skip_ascii(text)).length > 0) {
        const size_t length = text.length;
        if (ng_text_take_codepoint(&text) == NG_BAD_CODEPOINT && text.length == length - 1)
            return false;
    }
    return true;
}

uint32_t ng_key_text_flags(ng_text value)
{
    double number = 0;
    const bool is_read = ng_text_to_number(ng_text_trim(value), &number);
    return is_read && number >= INT32_MIN && number <= UINT32_MAX ? (uint32_t)(int64_t)number : 0;
}
