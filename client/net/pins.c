#include "client/net/pins.h"

#include "shared/os/encoding.h"
#include "shared/os/file.h"

#include <stdio.h>
#include <string.h>

bool ng_pins_find(const char *text, const char *path, const char *address, ng_pin *pin, ng_error *error)
{
    *pin = (ng_pin){0};
    for (uint32_t number = 1; *text != '\0'; number++) {
        const size_t length = strcspn(text, "\n");
        const ng_text line = {text, length + (text[length] == '\n')};
        ng_text words = line;
        if (ng_text_is(ng_text_take_word(&words), address)) {
            *pin = (ng_pin){.line = number, .whole_line = line};
            return ng_key_parse(ng_text_take_word(&words), &pin->key) ||
                   ng_fail_at(error, path, number, "this is not a key; mend the line, or remove it");
        }
        text += line.length;
    }
    return true;
}

/// False for UTF-16, and for a file that an old editor has padded.
static bool can_be_appended_to(const char *path)
{
    ng_buffer bytes = {0};
    ng_error unused;
    ng_file_read(path, &bytes, &unused);
    const ng_text whole = ng_buffer_text(&bytes);
    const ng_text body = ng_text_body(whole);
    const bool is_plain =
        ng_encoding_of(whole) == NG_BYTES && body.start + body.length == whole.start + whole.length;
    free(bytes.items);
    return is_plain;
}

/// Appending keeps the lines that other clients add at the same moment.
static bool add_pin(const char *path, const char *text, const ng_pin *old, const char *line, ng_error *error)
{
    const bool appends = old->line == 0 && can_be_appended_to(path);
    const ng_text gap = old->line != 0 ? old->whole_line : ng_text_of(text + strlen(text));
    const bool starts_line = gap.start == text || gap.start[-1] == '\n';
    ng_buffer written = {0};
    if (!appends)
        ng_buffer_add(&written, (ng_text){text, (size_t)(gap.start - text)});
    ng_buffer_print(&written, "%s%s%s", starts_line ? "" : "\n", line, gap.start + gap.length);
    const bool is_added = (appends ? ng_file_append : ng_file_write)(path, ng_buffer_text(&written), error);
    free(written.items);
    return is_added;
}

static bool check_text(const char *path, const char *text, const char *address, const ng_key *key,
                       bool replaces, ng_error *error)
{
    ng_pin pin;
    if (!ng_pins_find(text, path, address, &pin, error) && !replaces)
        return false;
    if (pin.line != 0 && ng_key_equal(&pin.key, key))
        return true;
    if (pin.line != 0 && !replaces)
        return ng_fail(error,
                       "the key of the server at %s has changed since it was pinned in %s:%u, so nothing was "
                       "sent to it. "
                       "Someone may be posing as it. If its host confirms that the key is now %s, add "
                       "--server-key with that",
                       address, path, pin.line, ng_key_format(key).text);
    ng_buffer line = {0};
    ng_error cause;
    ng_buffer_print(&line, "%s %s\n", address, ng_key_format(key).text);
    if (!add_pin(path, text, &pin, line.items, &cause))
        fprintf(stderr, "warning: the server's key is not pinned: %s\n", cause.message);
    free(line.items);
    return true;
}

bool ng_pins_check(const char *path, const char *address, const ng_key *key, bool replaces, ng_error *error)
{
    char *text = ng_file_exists(path) ? ng_file_read_text(path, error) : ng_text_copy(ng_text_of(""));
    const bool is_trusted = text != NULL && check_text(path, text, address, key, replaces, error);
    free(text);
    return is_trusted;
}
