// A prop's heir is the fixture of the new map that stands for it. That is known by its look: its kind, and
// where it stands. The look may be the one that the prop had in the old map, the one that it has now, or,
// since the new map may be an export from any time, one that the history of edits shows it to have had.
// A placed prop with no heir may still be in the new map, as a stray, which then takes its place.
#include "server/store/carry.h"

#include "shared/base/hash.h"
#include "shared/base/table.h"
#include "shared/os/logging.h"

/// A map keeps an entity's angles rounded. This is about a hundredth of a degree.
#define SAME_AXIS 2e-4

typedef struct heir {
    uint32_t serial;  // in `to`; 0 if the prop has no heir
    bool is_original; // it stands where the prop did in the old map
    bool is_familiar; // the history shows the prop just as this is
    bool was_deleted; // the prop, at some time
    bool has_strayed;
} heir;

typedef struct carrier {
    const ng_level *from, *to;
    ng_table unclaimed;  // of `to`'s fixtures: each index, by its look
    ng_table lookalikes; // how many of those have each look
    bool *is_claimed;    // for each of `to`'s fixtures
    ng_table heirs;      // by the prop's id
    ng_table entities;   // `to`'s number for one of `from`'s
    ng_table strays;     // how many of `to`'s are unclaimed, by the look that they were exported with
    bool is_dressed;     // `to` has exported props
    bool is_undressed;   // it has none, so those of `from` are work that only the world holds
    ng_prop_list result;
    ng_carried carried;
} carrier;

static uint64_t look_of(const ng_level *level, int32_t kind, ng_point position)
{
    return ng_hash_bytes(ng_text_hash(ng_text_of(level->kinds.items[kind].name.text)), &position,
                         sizeof(position));
}

static void index_fixtures(carrier *c)
{
    for (uint32_t i = (uint32_t)c->to->fixtures.count; i-- > 0;) {
        const ng_fixture *fixture = &c->to->fixtures.items[i];
        const uint64_t look = look_of(c->to, fixture->kind, fixture->pose.position);
        const uint32_t earlier = (*(uint32_t *)ng_table_put(&c->lookalikes, look))++;
        *(uint32_t *)ng_table_put(&c->unclaimed, ng_hash(look, earlier)) = i;
    }
}

/// The serial of a fixture of the new map with this look that nothing has claimed yet; 0 if there is none.
static uint32_t claim(carrier *c, uint64_t look)
{
    uint32_t *count = ng_table_find(&c->lookalikes, look);
    if (count == NULL || *count == 0)
        return 0;
    const uint32_t index = *(uint32_t *)ng_table_find(&c->unclaimed, ng_hash(look, --*count));
    c->is_claimed[index] = true;
    return index + 1;
}

static heir *heir_of(carrier *c, ng_id id)
{
    return ng_table_put(&c->heirs, ng_id_key(id));
}

static ng_prop new_fixture(const carrier *c, uint32_t serial)
{
    return ng_fixture_prop(c->to->fixtures.items[serial - 1], (ng_id){0, serial});
}

static bool is_alike(const ng_prop *a, const ng_prop *b)
{
    const ng_basis first = ng_rotation_basis(a->pose.rotation);
    const ng_basis second = ng_rotation_basis(b->pose.rotation);
    return a->travel == b->travel &&
           ng_pose_equal(a->pose, (ng_pose){b->pose.position, a->pose.rotation, b->pose.growth}) &&
           ng_distance(first.axis[0], second.axis[0]) < SAME_AXIS &&
           ng_distance(first.axis[1], second.axis[1]) < SAME_AXIS;
}

static void match_old_fixtures(carrier *c)
{
    for (uint32_t i = 0; i < c->from->fixtures.count; i++) {
        const ng_fixture *old = &c->from->fixtures.items[i];
        const uint32_t serial = claim(c, look_of(c->from, old->kind, old->pose.position));
        *heir_of(c, (ng_id){0, i + 1}) = (heir){serial, .is_original = serial != 0};
    }
}

static void match_present(carrier *c, const ng_prop *prop)
{
    heir *found = heir_of(c, prop->id);
    if (found->serial == 0)
        found->serial = claim(c, look_of(c->to, prop->kind, prop->pose.position));
}

/// One that has an heir already may have taken another's place since the export, so it claims its own too.
static void match_past(carrier *c, const ng_prop *past)
{
    if (past->kind == NG_NO_KIND)
        return;
    heir *found = heir_of(c, past->id);
    const bool is_at_heir = found->serial != 0 &&
                            ng_point_equal(new_fixture(c, found->serial).pose.position, past->pose.position);
    const uint32_t claimed = is_at_heir ? 0 : claim(c, look_of(c->to, past->kind, past->pose.position));
    c->carried.outdated += claimed != 0;
    found->serial = found->serial != 0 ? found->serial : claimed;
    if (found->serial != 0) {
        const ng_prop fresh = new_fixture(c, found->serial);
        found->is_familiar = found->is_familiar || is_alike(past, &fresh);
    }
}

static void match_history(carrier *c, const ng_edits *history)
{
    NG_EACH (const ng_edit, edit, *history) {
        match_past(c, &edit->change.after);
        match_past(c, &edit->change.before);
        if (edit->change.after.kind == NG_NO_KIND)
            heir_of(c, edit->change.after.id)->was_deleted = true;
    }
}

/// So that copies keep their keys.
static void match_entities(carrier *c)
{
    for (uint32_t i = 0; i < c->from->fixtures.count; i++) {
        const uint32_t serial = heir_of(c, (ng_id){0, i + 1})->serial;
        if (serial != 0)
            *(uint32_t *)ng_table_put(&c->entities, c->from->fixtures.items[i].entity) =
                new_fixture(c, serial).entity;
    }
}

static bool is_placed(const carrier *c, const ng_prop *prop)
{
    return prop->id.creator != 0 || prop->id.serial > c->from->fixtures.count;
}

static bool is_exported(const ng_level *level, const ng_fixture *fixture)
{
    return fixture->entity != 0 && !ng_kind_is_entity(&level->kinds.items[fixture->kind]);
}

static bool is_dressed(const ng_level *level)
{
    NG_EACH (const ng_fixture, fixture, level->fixtures)
        if (is_exported(level, fixture))
            return true;
    return level->strays.count > 0;
}

static int32_t *strays_like(carrier *c, const ng_level *level, int32_t kind, ng_point position)
{
    return ng_table_put(&c->strays, look_of(level, kind, position));
}

/// Those that the old map had already are of no prop that has been placed since.
static void index_strays(carrier *c)
{
    NG_EACH (const ng_stray, stray, c->to->strays)
        *strays_like(c, c->to, stray->kind, stray->exported_at) +=
            stray->serial == 0 || !c->is_claimed[stray->serial - 1];
    NG_EACH (const ng_stray, stray, c->from->strays)
        *strays_like(c, c->from, stray->kind, stray->exported_at) -= stray->serial == 0;
}

static void match_stray(carrier *c, const ng_prop *prop)
{
    heir *found = heir_of(c, prop->id);
    if (prop->kind == NG_NO_KIND || !is_placed(c, prop) || found->serial != 0 || found->has_strayed)
        return;
    int32_t *count = strays_like(c, c->to, prop->kind, prop->pose.position);
    found->has_strayed = *count > 0;
    *count -= found->has_strayed;
}

static void match_strays(carrier *c, const ng_prop_list *props, const ng_edits *history)
{
    index_strays(c);
    NG_EACH (const ng_prop, prop, *props)
        match_stray(c, prop);
    NG_EACH (const ng_edit, edit, *history)
        match_stray(c, &edit->change.before);
}

static bool is_edited(const carrier *c, const ng_prop *prop)
{
    if (is_placed(c, prop))
        return true;
    const ng_fixture *old = &c->from->fixtures.items[prop->id.serial - 1];
    return !ng_pose_equal(old->pose, prop->pose) || old->travel != prop->travel;
}

/// Whether the prop's pose replaces its heir's. Only an entity can be turned in an export by a map editor.
static bool prevails(const carrier *c, const ng_prop *prop, heir found)
{
    const ng_prop fresh = new_fixture(c, found.serial);
    if (found.is_original)
        return is_edited(c, prop) || (found.is_familiar && !is_alike(prop, &fresh));
    return found.is_familiar || is_alike(prop, &fresh) || !ng_kind_is_entity(ng_prop_kind(c->to, prop)) ||
           !ng_point_equal(prop->pose.position, fresh.pose.position);
}

static void carry_to_heir(carrier *c, const ng_prop *prop, heir found)
{
    ng_prop fresh = new_fixture(c, found.serial);
    if (prevails(c, prop, found)) {
        const bool is_in_place = ng_point_equal(prop->pose.position, fresh.pose.position);
        c->carried.kept++;
        c->carried.in_map += !found.is_original;
        c->carried.outdated += !found.is_original && is_in_place && !is_alike(prop, &fresh);
        fresh.pose = prop->pose;
        fresh.travel = fresh.kind == prop->kind ? prop->travel : 0;
    } else {
        c->carried.dropped += !found.is_original;
    }
    NG_PUSH(c->result, fresh);
}

static void carry_placed(carrier *c, ng_prop prop)
{
    const uint32_t *entity = ng_table_find(&c->entities, prop.entity);
    prop.entity = entity != NULL ? *entity : 0;
    prop.id.serial += prop.id.creator == 0 ? (uint32_t)c->to->fixtures.count : 0;
    NG_PUSH(c->result, prop);
    c->carried.kept++;
    c->carried.unmapped += c->is_dressed;
}

static void carry(carrier *c, const ng_prop *prop)
{
    const heir found = *heir_of(c, prop->id);
    const bool was_exported =
        !is_placed(c, prop) && is_exported(c->from, &c->from->fixtures.items[prop->id.serial - 1]);
    if (found.serial != 0) {
        carry_to_heir(c, prop, found);
    } else if (found.has_strayed) {
        c->carried.followed++;
    } else if (is_placed(c, prop) || (was_exported && c->is_undressed)) {
        carry_placed(c, *prop);
    } else {
        c->carried.dropped += is_edited(c, prop) || found.was_deleted;
        c->carried.removed += was_exported;
    }
}

ng_carried ng_carry_props(const ng_level *from, const ng_level *to, const ng_edits *history,
                          ng_prop_list *props)
{
    carrier c = {from,
                 to,
                 .unclaimed = NG_TABLE_OF(uint32_t),
                 .lookalikes = NG_TABLE_OF(uint32_t),
                 .is_claimed = ng_alloc(to->fixtures.count, sizeof(bool)),
                 .heirs = NG_TABLE_OF(heir),
                 .entities = NG_TABLE_OF(uint32_t),
                 .strays = NG_TABLE_OF(int32_t),
                 .is_dressed = is_dressed(to)};
    c.is_undressed = history != NULL && !c.is_dressed;
    history = history != NULL ? history : &(ng_edits){0};
    index_fixtures(&c);
    match_old_fixtures(&c);
    NG_EACH (const ng_prop, prop, *props)
        match_present(&c, prop);
    match_history(&c, history);
    match_strays(&c, props, history);
    match_entities(&c);
    NG_EACH (const ng_prop, prop, *props)
        carry(&c, prop);
    for (uint32_t i = 0; i < to->fixtures.count; i++)
        if (!c.is_claimed[i])
            NG_PUSH(c.result, new_fixture(&c, i + 1));
    free(props->items);
    *props = c.result;
    ng_table_free(&c.unclaimed);
    ng_table_free(&c.lookalikes);
    ng_table_free(&c.heirs);
    ng_table_free(&c.entities);
    ng_table_free(&c.strays);
    free(c.is_claimed);
    return c.carried;
}

void ng_carried_log(const ng_carried *carried, const char *map, const char *copy, FILE *log)
{
    ng_log_line(log, carried->dropped > 0 ? NG_WARNING : NG_INFO,
                "carried %zu props and edits over to %s, which had %zu of them already; dropped %zu "
                "edits to entities that it has moved, turned or removed; %zu of its props have been "
                "changed or deleted here since, and stay so. The world as it was is in %s",
                carried->kept, map, carried->in_map, carried->dropped, carried->outdated, copy);
    if (carried->followed > 0)
        ng_log_line(log, NG_INFO, "%s has %zu prop%s moved or reshaped since an export, and the map wins",
                    map, carried->followed, ng_plural(carried->followed));
    if (carried->removed > 0)
        ng_log_line(log, NG_WARNING,
                    "%s has moved or removed %zu prop%s that the old map had, and the map wins", map,
                    carried->removed, ng_plural(carried->removed));
    if (carried->unmapped > 0)
        ng_log_line(log, NG_WARNING, "kept %zu prop%s that %s lacks; delete here any that you deleted there",
                    carried->unmapped, ng_plural(carried->unmapped), map);
}
