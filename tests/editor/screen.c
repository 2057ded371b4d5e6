#include "tests/editor/screen.h"

#include <criterion/criterion.h>

#define GLYPH_WIDTH 7
#define LINE_HEIGHT 16
#define GLYPH_ROW 100

static ng_gui_glyph numbered_glyph(void *font, uint32_t codepoint)
{
    (void)font;
    return (ng_gui_glyph){{(int)codepoint, GLYPH_ROW, GLYPH_WIDTH, LINE_HEIGHT}, .advance = GLYPH_WIDTH};
}

static ng_gui_display display_of(ng_canvas *canvas)
{
    return (ng_gui_display){canvas->width, canvas->height, 1, LINE_HEIGHT, .glyph = numbered_glyph};
}

screen *screen_open(ng_editor_state *state)
{
    screen *s = ng_alloc(1, sizeof(*s));
    *s = (screen){state, {.width = state->width, .height = state->height}, ng_panels_make(&s->canvas)};
    s->panels.display = display_of;
    screen_draw(s);
    return s;
}

void screen_close(screen *s)
{
    ng_panels_free(&s->panels);
    free(s->texts.items);
    free(s);
}

/// A character beyond ASCII is read as its number, as in "<4e16>".
static void read_glyph(screen *s, const ng_canvas_vertex *corner)
{
    const ng_rect cell = {corner->position[0], corner->position[1], 0, LINE_HEIGHT};
    const ng_rect *last = s->texts.count > 0 ? &s->texts.items[s->texts.count - 1].rect : NULL;
    const ng_colour ink = corner->colour;
    const double gap = last != NULL && last->top == cell.top ? cell.left - last->left - last->width : -1;
    if (last == NULL || (gap != 0 && gap != GLYPH_WIDTH))
        NG_PUSH(s->texts, (screen_text){"", cell, (uint32_t)(ink.red << 16 | ink.green << 8 | ink.blue)});
    screen_text *run = &s->texts.items[s->texts.count - 1];
    const size_t used = strlen(run->text);
    const int codepoint = (int)corner->texel[0];
    snprintf(run->text + used, sizeof(run->text) - used, codepoint < 0x80 ? "%s%c" : "%s<%x>",
             gap == GLYPH_WIDTH ? " " : "", codepoint);
    run->rect.width = cell.left + GLYPH_WIDTH - run->rect.left;
}

static void read_batch(void *s, const ng_gui_batch *batch)
{
    const ng_canvas_vertex *vertices = batch->vertices;
    for (size_t i = 0; i < batch->index_count; i += 3) {
        const ng_canvas_vertex *corner = &vertices[batch->indices[i]];
        if (corner->texel[1] == GLYPH_ROW && vertices[batch->indices[i + 1]].texel[1] == GLYPH_ROW &&
            ng_rect_contains(batch->clip,
                             (ng_screen_point){corner->position[0] + 1, corner->position[1] + 8}))
            read_glyph(s, corner);
    }
}

void screen_draw(screen *s)
{
    ng_panels_apply(&s->panels, s->state);
    const ng_frame frame = ng_frame_make(s->state, s->state->width, s->state->height);
    ng_hud_update(&s->panels.hud, &frame);
    ng_editor_state_end_frame(s->state);
    ng_panels_describe(&s->panels, &frame);
    s->texts.count = 0;
    ng_gui_render(s->panels.gui, read_batch, s);
}

void screen_send(screen *s, SDL_Event event)
{
    ng_panels_take_event(&s->panels, s->state, &event);
}

const screen_text *screen_find(screen *s, const char *text)
{
    screen_draw(s);
    for (size_t i = s->texts.count; i-- > 0;) // the last is on top
        if (strcmp(s->texts.items[i].text, text) == 0)
            return &s->texts.items[i];
    return NULL;
}

static const screen_text *must_find(screen *s, const char *text)
{
    const screen_text *found = screen_find(s, text);
    if (found == NULL) {
        NG_EACH (const screen_text, each, s->texts)
            fprintf(stderr, "[%s] ", each->text);
        cr_assert_fail("the screen does not show \"%s\"", text);
    }
    return found;
}

ng_screen_point screen_middle_of(screen *s, const char *text)
{
    const ng_rect rect = must_find(s, text)->rect;
    return (ng_screen_point){rect.left + rect.width / 2, rect.top + rect.height / 2};
}

const screen_text *screen_beside(screen *s, const char *label, int nth)
{
    const ng_rect rect = must_find(s, label)->rect;
    NG_EACH (const screen_text, each, s->texts)
        if (fabs(each->rect.top - rect.top) < 4 && each->rect.left > rect.left && nth-- == 0)
            return each;
    cr_assert_fail("too little is beside \"%s\"", label);
    return NULL;
}

void screen_move(screen *s, ng_screen_point to, Uint32 buttons)
{
    screen_send(s,
                (SDL_Event){.motion = {SDL_MOUSEMOTION, .state = buttons, .x = (int)to.x, .y = (int)to.y}});
}

void screen_button(screen *s, Uint32 type, ng_screen_point at)
{
    screen_send(s, (SDL_Event){.button = {type, .button = SDL_BUTTON_LEFT, .x = (int)at.x, .y = (int)at.y}});
}

void screen_click(screen *s, ng_screen_point at)
{
    screen_button(s, SDL_MOUSEBUTTONDOWN, at);
    screen_button(s, SDL_MOUSEBUTTONUP, at);
}

void screen_key(screen *s, SDL_Keycode key, Uint16 modifiers)
{
    const SDL_Keysym ctrl = {SDL_SCANCODE_LCTRL, SDLK_LCTRL, modifiers};
    if (modifiers & KMOD_CTRL)
        screen_send(s, (SDL_Event){.key = {SDL_KEYDOWN, .keysym = ctrl}});
    screen_send(s, (SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = key, .mod = modifiers}}});
    screen_send(s, (SDL_Event){.key = {SDL_KEYUP, .keysym = {.sym = key, .mod = modifiers}}});
    if (modifiers & KMOD_CTRL)
        screen_send(s, (SDL_Event){.key = {SDL_KEYUP, .keysym = {ctrl.scancode, ctrl.sym}}});
}

void screen_type(screen *s, const char *text)
{
    for (ng_text rest = ng_text_of(text); rest.length > 0;) {
        SDL_Event typed = {.text = {SDL_TEXTINPUT}};
        const char *start = rest.start;
        const uint32_t codepoint = ng_text_take_codepoint(&rest);
        memcpy(typed.text.text, start, (size_t)(rest.start - start));
        screen_send(s, (SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = (SDL_Keycode)codepoint}}});
        screen_send(s, typed);
        screen_send(s, (SDL_Event){.key = {SDL_KEYUP, .keysym = {.sym = (SDL_Keycode)codepoint}}});
    }
}
