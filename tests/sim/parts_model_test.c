// Random edits of three players, against a plain model of undo by part.
#include "shared/sim/edit/step.h"
#include "shared/sim/world/player_state.h"
#include "tests/support/parts.h"

#define OBJECTS 3
#define MOVES 400

enum {
    POSE,
    FIRST_KEY,
    PARTS = FIRST_KEY + 3
};

static const char *const names[PARTS] = {NULL, "a", "b", "c"};
static const char *const values[] = {NULL, "", "1", "a value that is long enough to be patched round"};

/// The pose is 1 more than the X, or 0 for an object that is not there. A key is an index into `values`.
typedef struct state {
    int parts[OBJECTS][PARTS];
} state;

typedef struct model_step {
    state before, after;
} model_step;

typedef struct model_player {
    model_step steps[MOVES];
    size_t done, end;
    bool is_blocked[2], has_skipped; // by whether it redoes
    uint32_t last_other[OBJECTS][PARTS];
} model_player;

typedef struct model {
    state now;
    uint32_t holders[OBJECTS];
    model_player players[1 + ROOM_PLAYERS];
    size_t conflicts, beside_others, under_holds;
} model;

typedef enum move_type {
    SET,
    DRAG,
    MAKE_OR_DELETE,
    UNDO,
    REDO
} move_type;

typedef struct move {
    move_type type;
    uint32_t player;
    bool releases;
    int object, second_object, part, value;
} move;

SUITE(parts_model);

static void become(model *m, uint32_t editor, state next)
{
    for (uint32_t player = 1; player <= ROOM_PLAYERS; player++)
        for (int i = 0; i < OBJECTS * PARTS; i++)
            if (player != editor && next.parts[i / PARTS][i % PARTS] != m->now.parts[i / PARTS][i % PARTS])
                m->players[player].last_other[i / PARTS][i % PARTS] = editor;
    m->now = next;
    m->players[editor].is_blocked[0] = m->players[editor].is_blocked[1] = false;
}

static void edit(model *m, uint32_t editor, state next)
{
    model_player *player = &m->players[editor];
    if (memcmp(&next, &m->now, sizeof(next)) == 0)
        return;
    player->steps[player->done] = (model_step){m->now, next};
    player->end = ++player->done;
    become(m, editor, next);
}

/// Returns a bit for each player who may be named as the cause of a conflict.
static unsigned take(model *m, const model_player *player, const state *from, const state *to, state *next)
{
    unsigned suspects = 0;
    for (int object = 0; object < OBJECTS; object++) {
        const int *was = from->parts[object];
        const int *will = to->parts[object];
        const int *is = m->now.parts[object];
        if (memcmp(was, will, sizeof(from->parts[0])) == 0)
            continue;
        if ((is[POSE] == 0) != (was[POSE] == 0))
            suspects |= 1U << player->last_other[object][POSE];
        for (int part = 0; part < PARTS; part++) {
            const bool is_touched = was[part] != will[part] || was[POSE] == 0 || will[POSE] == 0;
            suspects |= is_touched && is[part] != was[part] ? 1U << player->last_other[object][part] : 0;
            next->parts[object][part] = is_touched ? will[part] : is[part];
            m->beside_others += !is_touched && is[part] != was[part];
        }
        m->under_holds += m->holders[object] != 0;
    }
    return suspects;
}

static ng_refusal undo_or_redo(model *m, uint32_t number, bool redoes, unsigned *suspects)
{
    model_player *player = &m->players[number];
    if (player->done == (redoes ? player->end : 0))
        return redoes ? NG_REFUSED_NOTHING_TO_REDO : NG_REFUSED_NOTHING_TO_UNDO;
    model_step *step = &player->steps[player->done - !redoes];
    for (int object = 0; object < OBJECTS; object++)
        if (m->holders[object] != 0 && step->before.parts[object][POSE] != step->after.parts[object][POSE])
            return NG_REFUSED_HELD;
    state next = m->now;
    *suspects =
        take(m, player, redoes ? &step->before : &step->after, redoes ? &step->after : &step->before, &next);
    if (*suspects == 0) {
        player->done = redoes ? player->done + 1 : player->done - 1;
        become(m, number, next);
        return NG_REFUSED_NOTHING;
    }
    m->conflicts++;
    *suspects |= player->has_skipped ? 1U << number : 0;
    if (!player->is_blocked[redoes]) {
        player->is_blocked[redoes] = true;
        player->is_blocked[!redoes] = false;
        return redoes ? NG_REFUSED_REDO_CONFLICT : NG_REFUSED_UNDO_CONFLICT;
    }
    memmove(step, step + 1, (size_t)(player->steps + --player->end - step) * sizeof(*step));
    player->done -= !redoes;
    player->has_skipped = true;
    become(m, number, m->now);
    return NG_REFUSED_STEP_SKIPPED;
}

static ng_refusal run_in_model(model *m, const move *mv, unsigned *suspects)
{
    state next = m->now;
    int *parts = next.parts[mv->object];
    if (mv->type == UNDO || mv->type == REDO)
        return undo_or_redo(m, mv->player, mv->type == REDO, suspects);
    if (mv->type == SET)
        parts[mv->part] = next.parts[mv->second_object][mv->part] = mv->value;
    else if (mv->type == MAKE_OR_DELETE && parts[POSE] != 0)
        memset(parts, 0, sizeof(next.parts[0]));
    else if (mv->type == MAKE_OR_DELETE || mv->releases)
        parts[POSE]++;
    if (mv->type == DRAG)
        m->holders[mv->object] = mv->releases ? 0 : mv->player;
    edit(m, mv->player, next);
    return NG_REFUSED_NOTHING;
}

static ng_id id_of(int object)
{
    return (ng_id){0, (uint32_t)object + 1};
}

static void run_in_world(const room *r, const ng_step_context *context, const move *mv)
{
    const ng_id ids[] = {id_of(mv->object), id_of(mv->second_object)};
    if (mv->type == SET) {
        step_set_part(context, (ng_ids){ids, 1 + (mv->object != mv->second_object)}, names[mv->part],
                      values[mv->value]);
    } else if (mv->type == DRAG && mv->releases) {
        step_release(context, 1);
    } else if (mv->type == DRAG) {
        step_grab(context, (ng_ids){ids, 1});
    } else if (mv->type == MAKE_OR_DELETE) {
        const ng_prop made = {ids[0], .pose.rotation = NG_NO_ROTATION};
        const ng_prop gone = {ids[0], NG_NO_KIND};
        ng_step_edit(context, NG_EDIT_NEW,
                     (ng_props){ng_world_prop(context->world, ids[0]) ? &gone : &made, 1});
    } else {
        const ng_command command =
            room_command(r, mv->player, mv->type == UNDO ? NG_ACTION_UNDO : NG_ACTION_REDO);
        ng_step(context->world, mv->player, &command, context->events);
    }
}

static bool choose_move(const model *m, ng_random *random, move *mv)
{
    static const move_type types[] = {SET, SET, SET, DRAG, MAKE_OR_DELETE, UNDO, UNDO, UNDO, REDO, REDO};
    mv->type = types[random_below(random, NG_COUNT(types))];
    mv->player = 1 + random_below(random, ROOM_PLAYERS);
    mv->object = (int)random_below(random, OBJECTS);
    mv->second_object = mv->object + (int)random_below(random, (uint64_t)(OBJECTS - mv->object));
    mv->part = FIRST_KEY + (int)random_below(random, PARTS - FIRST_KEY);
    mv->value = (int)random_below(random, NG_COUNT(values));
    mv->releases = false;
    for (int object = 0; object < OBJECTS; object++) {
        if (m->holders[object] == mv->player) {
            *mv = (move){DRAG, mv->player, true, object};
            return random_below(random, 3) == 0;
        }
    }
    const bool exists = m->now.parts[mv->object][POSE] != 0;
    if (mv->type == SET)
        return exists && m->now.parts[mv->second_object][POSE] != 0;
    return mv->type >= UNDO || (m->holders[mv->object] == 0 && (exists || mv->type == MAKE_OR_DELETE));
}

static bool agrees(const model *m, const ng_world *world)
{
    for (int object = 0; object < OBJECTS; object++) {
        const ng_prop prop = ng_world_prop_or_none(world, id_of(object));
        const int *parts = m->now.parts[object];
        ng_blobs expected = {0};
        ng_blob_id data = 0;
        for (int part = FIRST_KEY; part < PARTS; part++)
            data = with_part(&expected, data, names[part], values[parts[part]]);
        ng_blobs_free(&expected);
        if (parts[POSE] != (prop.kind != NG_NO_KIND ? prop.pose.position.x + 1 : 0) || prop.data != data ||
            prop.holder != m->holders[object])
            return false;
    }
    return true;
}

/// The player predicts the move and rolls it back, and then the server makes it.
static const char *find_fault(room *r, model *m, const move *mv)
{
    ng_world *client = r->worlds[mv->player];
    client->recording = true;
    run_in_world(r, &(ng_step_context){client, mv->player}, mv);
    const ng_player_state predicted = ng_world_player_state(client, mv->player);
    const uint64_t predicted_hash = client->hash;
    ng_world_roll_back(client, client->journal_start);
    client->recording = false;
    if (!has_exactly_its_blobs(client))
        return "the rollback left other blobs";

    const uint32_t notices = ng_world_player(r->worlds[0], mv->player)->status.notice.count;
    run_in_world(r, &(ng_step_context){r->worlds[0], mv->player, &r->events}, mv);
    room_send(r);
    const ng_player_state actual = ng_world_player_state(r->worlds[0], mv->player);
    if (predicted_hash != r->worlds[0]->hash || ng_player_state_difference(&predicted, &actual) != NULL)
        return "it was mispredicted";

    unsigned suspects = 0;
    const ng_notice notice = actual.status.notice;
    if (run_in_model(m, mv, &suspects) != (notice.count != notices ? notice.reason : NG_REFUSED_NOTHING))
        return "the refusal is not the model's";
    if (suspects != 0 && (notice.detail > ROOM_PLAYERS || (suspects >> notice.detail & 1) == 0))
        return "the wrong player was named";
    return agrees(m, r->worlds[0]) ? NULL : "the world is not the model's";
}

Test(parts_model, edits_undos_holds_and_rejoins_agree_with_it_and_are_all_predicted)
{
    size_t conflicts = 0;
    size_t beside_others = 0;
    size_t under_holds = 0;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        ng_random random = {.seed = seed};
        room r = room_open(0);
        model *m = ng_alloc(1, sizeof(*m));
        for (int i = 0; i < MOVES; i++) {
            move mv;
            while (!choose_move(m, &random, &mv)) {
            }
            if (!mv.releases && random_below(&random, 25) == 0)
                room_rejoin(&r, mv.player);
            const char *fault = find_fault(&r, m, &mv);
            CHECK(fault == NULL, "seed %d, move %d, of type %d: %s", (int)seed, i, mv.type, fault);
        }
        conflicts += m->conflicts;
        beside_others += m->beside_others;
        under_holds += m->under_holds;
        free(m);
        room_close(&r);
    }
    cr_assert(conflicts > 500 && beside_others > 500 && under_holds > 100, "%zu, %zu and %zu", conflicts,
              beside_others, under_holds);
}
