#include "shared/assets/readers/shaders.h"

#include "shared/map/parse/lexer.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum {
    EDITOR_PICTURE,
    OWN_NAME,
    LIGHT_PICTURE,
    FIRST_STAGE_PICTURE,
};

static void add_stage_picture(ng_shader_look *look, ng_text path)
{
    for (size_t i = FIRST_STAGE_PICTURE; i < NG_MOST_SHADER_PICTURES && !ng_text_starts_with(path, "$");
         i++) {
        if (look->pictures[i].length == 0) {
            look->pictures[i] = path;
            return;
        }
    }
}

/// Empty if the line has no more words.
static ng_text take_argument(ng_lexer *lexer)
{
    const uint32_t line = lexer->line;
    const char next = ng_lexer_peek(lexer);
    return lexer->line == line && next != '}' && next != '{' ? ng_lexer_take(lexer).text : ng_text_of("");
}

static void read_key(ng_lexer *lexer, ng_text key, ng_shader_look *look)
{
    if (ng_text_is(key, "qer_editorimage")) {
        look->pictures[EDITOR_PICTURE] = take_argument(lexer);
    } else if (ng_text_is(key, "q3map_lightimage")) {
        look->pictures[LIGHT_PICTURE] = take_argument(lexer);
    } else if (NG_TEXT_ANY(ng_text_is, key, "map", "clampmap", "diffusemap", "animmap")) {
        if (ng_text_is(key, "animmap"))
            take_argument(lexer); // its frequency
        add_stage_picture(look, take_argument(lexer));
    } else if (NG_TEXT_ANY(ng_text_is, key, "alphafunc", "qer_alphafunc", "alphashadow")) {
        look->has_holes = true;
    }
}

void ng_read_shaders(ng_text script, ng_table *shaders)
{
    ng_error unused;
    script = ng_text_skip(script, ng_text_starts_with(script, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
    ng_lexer lexer = ng_lexer_make(script, "", &unused);
    ng_shader_look look = {0};
    size_t depth = 0;
    for (ng_token token; (token = ng_lexer_take(&lexer)).type != NG_TOKEN_END;) {
        if (ng_token_is(token, '{')) {
            depth++;
        } else if (ng_token_is(token, '}') && depth > 0) {
            if (--depth == 0 && look.name.length > 0)
                *(ng_shader_look *)ng_table_put(shaders, ng_text_hash(look.name)) = look;
        } else if (depth == 0) {
            look = (ng_shader_look){token.text, .pictures[OWN_NAME] = token.text};
        } else {
            read_key(&lexer, token.text, &look);
        }
    }
}
