// A prop's data on its way through events and undo.
#include "shared/sim/edit/step.h"
#include "shared/sim/world/player_state.h"
#include "tests/support/parts.h"

static const ng_id first_id = {0, 1};
static const ng_ids first = {&first_id, 1};

SUITE(parts);

#define ON_SERVER(r, player) (&(ng_step_context){(r).worlds[0], player, &(r).events})

static ng_notice act(room *r, uint32_t player, ng_action_type type)
{
    room_send(r);
    const ng_command command = room_command(r, player, type);
    ng_step(r->worlds[0], player, &command, &r->events);
    return ng_world_player(r->worlds[0], player)->status.notice;
}

static const char *text_of_size(size_t size)
{
    static char text[NG_LARGEST_BLOB];
    memset(text, 'x', size);
    text[size] = '\0';
    return text;
}

Test(parts, a_thousand_props_cost_the_wire_one_copy_of_a_value_and_duplicates_cost_none)
{
    room r = room_open(NG_MAX_SELECTION);
    ng_id ids[NG_MAX_SELECTION];
    for (uint32_t i = 0; i < NG_MAX_SELECTION; i++)
        ids[i] = (ng_id){0, i + 1};
    const ng_ids all = {ids, NG_MAX_SELECTION};
    step_set_part(ON_SERVER(r, 1), all, "message", text_of_size(900));
    cr_assert_lt(room_send(&r), 900 + 6 * all.count);
    cr_assert_lt(r.worlds[2]->blobs.size, 1000);

    for (size_t i = 0; i < all.count; i++) { // now no two have the same blob
        char name[24];
        snprintf(name, sizeof(name), "t%zu", i);
        step_set_part(ON_SERVER(r, 2), (ng_ids){&ids[i], 1}, "targetname", name);
    }
    ng_step_select(ON_SERVER(r, 1), NG_CHOICE_REPLACE, all);
    room_send(&r);
    step_set_part(ON_SERVER(r, 1), all, "noise", text_of_size(800));
    cr_assert_lt(room_send(&r), 800 + 26 * all.count);
    const size_t size = r.worlds[0]->blobs.size;
    cr_assert_eq(act(&r, 1, NG_ACTION_DUPLICATE).count, 0);
    cr_assert_lt(room_send(&r), 15 * all.count);
    cr_assert(r.worlds[3]->props.count == 2 * all.count && r.worlds[0]->blobs.size < size + 100);
    room_close(&r);
}

/// Player 1 drags while player 2 sets a key, undoes it and redoes it. Each predicts with no word of the
/// other.
Test(parts, a_drag_and_a_key_do_not_correct_each_other_wherever_the_release_falls)
{
    for (int releases_at = 0; releases_at < 4; releases_at++) {
        room r = room_open(1);
        step_grab(ON_SERVER(r, 1), first);
        room_send(&r);
        step_release(&(ng_step_context){r.worlds[1], 1}, 64);
        for (int i = 0; i < 4; i++) {
            if (i == releases_at)
                step_release(ON_SERVER(r, 1), 64);
            const ng_command command = room_command(&r, 2, i == 1 ? NG_ACTION_UNDO : NG_ACTION_REDO);
            for (size_t world = 0; world <= 2; world += 2) {
                if (i == 0)
                    step_set_part(&(ng_step_context){r.worlds[world], 2}, first, "light", "300");
                else if (i < 3)
                    ng_step(r.worlds[world], 2, &command, NULL);
            }
        }
        for (uint32_t player = 1; player <= 2; player++) {
            const ng_player_state predicted = ng_world_player_state(r.worlds[player], player);
            const ng_player_state actual = ng_world_player_state(r.worlds[0], player);
            cr_assert(ng_player_state_difference(&predicted, &actual) == NULL &&
                      actual.status.notice.count == 0);
        }
        const ng_prop *prop = ng_world_prop(r.worlds[0], first_id);
        cr_assert(prop->pose.position.x == 64 && prop->data != 0 && prop->holder == 0);
        room_close(&r);
    }
}

Test(parts, an_undo_that_others_have_left_no_room_for_is_a_conflict)
{
    room r = room_open(1);
    step_set_part(ON_SERVER(r, 1), first, "a", text_of_size(10000));
    step_set_part(ON_SERVER(r, 1), first, "a", NULL);
    step_set_part(ON_SERVER(r, 2), first, "b", text_of_size(10000));
    const ng_notice notice = act(&r, 1, NG_ACTION_UNDO);
    cr_assert(notice.reason == NG_REFUSED_UNDO_CONFLICT && notice.detail == 2);
    act(&r, 2, NG_ACTION_UNDO);
    cr_assert_eq(act(&r, 1, NG_ACTION_UNDO).count, 1);
    room_send(&r);
    room_close(&r);
}

static bool refuses_all(ng_blob_part part)
{
    (void)part;
    return false;
}

Test(parts, undoing_a_change_of_kind_conflicts_with_a_part_that_the_old_kind_does_not_take)
{
    room r = room_open(1);
    ng_kind_ops strict = *r.level->kinds.items[0].ops;
    strict.accepts_part = refuses_all;
    r.level->kinds.items[0].ops = &strict;
    ng_prop prop = *ng_world_prop(r.worlds[0], first_id);
    prop.kind = 1;
    ng_step_edit(ON_SERVER(r, 1), NG_EDIT_NEW, (ng_props){&prop, 1});
    step_set_part(ON_SERVER(r, 2), first, "a", "1");
    const ng_notice notice = act(&r, 1, NG_ACTION_UNDO);
    cr_assert(notice.reason == NG_REFUSED_UNDO_CONFLICT && notice.detail == 2);
    room_close(&r);
}

static void add_event(void *events, const ng_event *event)
{
    ng_events_add(events, event);
}

Test(parts, data_that_is_missing_or_collides_is_refused_and_changes_nothing)
{
    room r = room_open(2);
    ng_world *world = r.worlds[0];
    ng_blobs known = {0};
    ng_blobs other = {0};
    ng_prop prop = *ng_world_prop(world, first_id);
    prop.data = add_colliding_blobs(&known, &other);
    cr_assert_not(ng_world_apply(world, &(ng_event){NG_EVENT_EDIT, .props = {&prop, 1}}));
    cr_assert(ng_world_put_prop_from(world, prop, &known));
    const uint64_t hash = world->hash;
    prop.id.serial = 2;
    cr_assert_not(ng_step_edit(ON_SERVER(r, 1), NG_EDIT_NEW, (ng_props){&prop, 1, &other}));
    ng_describe_props((ng_props){&prop, 1, &other}, add_event, &r.events);
    cr_assert_not(ng_world_apply(world, &r.events.items[0]));
    const ng_history_change change = {{prop, prop}};
    ng_history_part_apply(world, &(ng_history_part){1, .numbers = {0, 1, 1}});
    cr_assert(ng_history_part_fits(world, &(ng_history_part){1, .changes = &change, 1, &known}));
    cr_assert_not(ng_history_part_fits(world, &(ng_history_part){1, .changes = &change, 1, &other}));
    cr_assert(world->hash == hash && has_exactly_its_blobs(world));
    ng_blobs_free(&known);
    ng_blobs_free(&other);
    room_close(&r);
}

Test(parts, a_world_that_is_full_of_blobs_takes_no_new_one_but_still_undoes)
{
    room r = room_open(1);
    step_set_part(ON_SERVER(r, 1), first, "a", "1");
    step_set_part(ON_SERVER(r, 1), first, "a", "2");
    room_send(&r);
    r.worlds[0]->blobs.size += NG_MOST_BLOB_BYTES;
    step_set_part(ON_SERVER(r, 1), first, "a", "3");
    const ng_command undo = room_command(&r, 1, NG_ACTION_UNDO);
    ng_step(r.worlds[0], 1, &undo, &r.events);
    r.worlds[0]->blobs.size -= NG_MOST_BLOB_BYTES;
    const ng_notice notice = ng_world_player(r.worlds[0], 1)->status.notice;
    cr_assert(notice.reason == NG_REFUSED_DATA_FULL && notice.count == 1 && r.events.count > 0);
    room_send(&r);
    room_close(&r);
}
