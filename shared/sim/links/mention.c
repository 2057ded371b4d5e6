#include "shared/sim/links/mention.h"

#include "shared/sim/keys/outputs.h"

#include <string.h>

static ng_text before(ng_text text, char separator)
{
    const char *end = memchr(text.start, separator, text.length);
    return ng_text_trim((ng_text){text.start, end != NULL ? (size_t)(end - text.start) : text.length});
}

/// For text that may well be something else, which a number surely is.
static ng_text guess(ng_text text)
{
    double number = 0;
    return ng_text_to_numbers(text, &number, 1) ? ng_text_of("") : ng_text_trim(text);
}

ng_text ng_key_mention(ng_game game, ng_key_role role, ng_map_key key)
{
    if (key.value.start == NULL || !ng_role_is_link(role))
        return ng_text_of("");
    if (role == NG_ROLE_MAYBE_TARGET)
        return guess(key.value);
    if (role == NG_ROLE_TARGET_AS_KEY)
        return before(key.name, '#');
    // In Source, an attachment's name may follow.
    return role == NG_ROLE_TARGET && game == NG_GAME_SOURCE ? before(key.value, ',')
                                                            : ng_text_trim(key.value);
}

ng_text ng_output_parameter_mention(ng_map_key line)
{
    const ng_text input = ng_output_get(line, NG_OUTPUT_INPUT);
    ng_text parameter = ng_output_get(line, NG_OUTPUT_PARAMETER);
    if (ng_text_is(input, "AddOutput")) { // whose parameter is a key and its value, or an output with colons
        const ng_text key = ng_text_take_word(&parameter);
        return ng_matches_any(key, "On* Out* *target parentname") ? before(parameter, ':') : ng_text_of("");
    }
    return ng_matches_any(input,
                          "*Animation *Text *Message *Sound *Model SetParentAttachment* Command RunScript*")
               ? ng_text_of("")
               : guess(parameter);
}

int ng_compare_names(ng_game game, ng_text a, ng_text b)
{
    const bool folds = game >= NG_GAME_QUAKE_2;
    for (size_t i = 0; i < a.length && i < b.length; i++) {
        const uint8_t first = (uint8_t)(folds ? ng_lower_case(a.start[i]) : a.start[i]);
        const uint8_t second = (uint8_t)(folds ? ng_lower_case(b.start[i]) : b.start[i]);
        if (first != second)
            return first - second;
    }
    return (a.length > b.length) - (a.length < b.length);
}
