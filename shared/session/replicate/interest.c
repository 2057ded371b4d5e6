#include "shared/session/replicate/interest.h"

#include <float.h>

/// For at least so long after a command, a player counts as moving.
#define MOVING_TIME NG_SECOND

/// Who is near is worked out again so many snapshots after a change, or at once if someone goes this far in
/// one upload.
#define NEARBY_LIFE 8
#define JUMP 128.0F

/// On a slow link the nearest can fill every snapshot. After so many of those, one of the rest goes first.
#define MOST_MISSED_TURNS 3

typedef struct choice {
    ng_gallery *gallery;
    ng_onlooker *onlooker;
    ng_showing *showing;
    uint8_t *bytes;
    size_t size, room;
    bool is_full;
} choice;

void ng_gallery_free(ng_gallery *gallery)
{
    free(gallery->portraits.items);
    free(gallery->whereabouts.items);
}

void ng_onlooker_free(ng_onlooker *onlooker)
{
    free(onlooker->known.items);
    free(onlooker->showings);
}

void ng_gallery_enter(ng_gallery *gallery, ng_onlooker *onlooker, uint32_t player)
{
    uint32_t frame = 0;
    while (frame < gallery->portraits.count && gallery->portraits.items[frame].player != 0)
        frame++;
    if (frame == gallery->portraits.count) {
        NG_PUSH(gallery->portraits, (ng_portrait){0});
        NG_PUSH(gallery->whereabouts, (ng_whereabouts){.is_moving = false});
    }
    gallery->portraits.items[frame].player = player;
    *onlooker = (ng_onlooker){frame, .lacks_some = true, .arrangement = gallery->arrangement - 1,
                              .showings = ng_alloc(NG_REMEMBERED_SNAPSHOTS, sizeof(ng_showing))};
}

void ng_gallery_leave(ng_gallery *gallery, const ng_onlooker *onlooker)
{
    gallery->portraits.items[onlooker->frame].player = 0;
    gallery->whereabouts.items[onlooker->frame].is_moving = false;
    gallery->drift++;
}

static float squared_distance(const float a[3], const float b[3])
{
    const float x = a[0] - b[0];
    const float y = a[1] - b[1];
    const float z = a[2] - b[2];
    return x * x + y * y + z * z;
}

void ng_gallery_paint(ng_gallery *gallery, const ng_onlooker *onlooker, const ng_sighting *sighting,
                      bool has_moved, ng_time now)
{
    ng_portrait *portrait = &gallery->portraits.items[onlooker->frame];
    ng_whereabouts *where = &gallery->whereabouts.items[onlooker->frame];
    const vec3s eye = ng_narrow(ng_point_vector(sighting->presence.status.eye));
    const float gone = squared_distance(eye.raw, where->eye);
    gallery->arrangement += has_moved && (!where->is_moving || gone > JUMP * JUMP);
    gallery->drift += gone > 0;
    *where = (ng_whereabouts){{eye.x, eye.y, eye.z}, where->is_moving || has_moved};
    portrait->moved_at = has_moved ? now : portrait->moved_at;
    portrait->size = (uint32_t)ng_sighting_write(*sighting, portrait->bytes);
    portrait->version = (ng_edition)(portrait->version % UINT16_MAX + 1);
    gallery->changes++;
}

static void notice_who_has_stopped(ng_gallery *gallery, ng_time now)
{
    if (now - gallery->checked_at < MOVING_TIME)
        return;
    for (size_t frame = 0; frame < gallery->portraits.count; frame++) {
        ng_whereabouts *where = &gallery->whereabouts.items[frame];
        if (where->is_moving && gallery->portraits.items[frame].moved_at < gallery->checked_at) {
            where->is_moving = false;
            gallery->drift++;
        }
    }
    gallery->checked_at = now;
}

static void find_nearby(const ng_gallery *gallery, ng_onlooker *onlooker)
{
    const ng_whereabouts *all = gallery->whereabouts.items;
    float distances[NG_NEARBY];
    float farthest = FLT_MAX;
    uint32_t count = 0;
    for (uint32_t frame = 0; frame < gallery->portraits.count; frame++) {
        const float distance = squared_distance(all[frame].eye, all[onlooker->frame].eye);
        if (distance >= farthest || frame == onlooker->frame || !all[frame].is_moving)
            continue;
        count += count < NG_NEARBY;
        uint32_t place = count - 1;
        for (; place > 0 && distances[place - 1] > distance; place--) {
            distances[place] = distances[place - 1];
            onlooker->nearby[place] = onlooker->nearby[place - 1];
        }
        distances[place] = distance;
        onlooker->nearby[place] = (uint16_t)frame;
        farthest = count == NG_NEARBY ? distances[NG_NEARBY - 1] : farthest;
    }
    onlooker->nearby_count = count;
    onlooker->nearby_age = 0;
    onlooker->arrangement = gallery->arrangement;
    onlooker->drift = gallery->drift;
}

/// Whether it was wanted, and there was room.
static inline bool offer(choice *c, uint32_t frame)
{
    ng_portrait *portrait = &c->gallery->portraits.items[frame];
    if (portrait->version == c->onlooker->known.items[frame] || portrait->chosen_for == c->gallery->choices ||
        portrait->player == 0)
        return false;
    c->is_full = c->size + portrait->size > c->room || c->showing->count == NG_MAX_SNAPSHOT_OTHERS;
    if (c->is_full)
        return false;
    memcpy(c->bytes + c->size, portrait->bytes, NG_LONGEST_SIGHTING); // a fixed size takes a few instructions
    c->size += portrait->size;
    portrait->chosen_for = c->gallery->choices;
    c->showing->items[c->showing->count].frame = (uint16_t)frame;
    c->showing->items[c->showing->count++].version = portrait->version;
    return true;
}

/// Adds the next that is wanted of `count` frames, which are those in `frames` or else all. Each call uses up
/// some of `*untried`, so that none is looked at twice.
static void take_turn(choice *c, const uint16_t *frames, uint32_t count, uint32_t *turn, uint32_t *untried)
{
    for (bool is_taken = false; !is_taken && !c->is_full && *untried > 0; --*untried) {
        *turn = *turn < count ? *turn : 0;
        is_taken = offer(c, frames != NULL ? frames[*turn] : *turn);
        *turn += !c->is_full;
    }
}

static void fill(choice *c)
{
    ng_onlooker *onlooker = c->onlooker;
    const uint32_t frames = (uint32_t)c->gallery->portraits.count;
    const uint32_t first_turn = onlooker->general_turn;
    uint32_t untried_nearby = onlooker->nearby_count;
    uint32_t untried = frames;
    if (onlooker->missed_turns >= MOST_MISSED_TURNS)
        take_turn(c, NULL, frames, &onlooker->general_turn, &untried);
    const uint32_t most = c->showing->count + NG_FULL_RATE_OTHERS;
    for (uint32_t i = 0; i < onlooker->nearby_count && c->showing->count < most && !c->is_full; i++)
        offer(c, onlooker->nearby[i]);
    while (!c->is_full && untried > 0) {
        take_turn(c, NULL, frames, &onlooker->general_turn, &untried);
        take_turn(c, onlooker->nearby, onlooker->nearby_count, &onlooker->nearby_turn, &untried_nearby);
    }
    const bool has_missed = c->is_full && onlooker->general_turn == first_turn;
    onlooker->missed_turns = has_missed ? onlooker->missed_turns + 1 : 0;
}

bool ng_onlooker_may_lack(const ng_onlooker *onlooker, const ng_gallery *gallery)
{
    return onlooker->lacks_some || onlooker->seen_changes != gallery->changes;
}

ng_sightings ng_gallery_choose(ng_gallery *gallery, ng_onlooker *onlooker, uint32_t snapshot, uint8_t *bytes,
                               size_t room, ng_time now)
{
    choice c = {gallery, onlooker, &onlooker->showings[snapshot % NG_REMEMBERED_SNAPSHOTS], .room = room};
    c.bytes = bytes;
    c.showing->snapshot = snapshot;
    c.showing->count = 0;
    if (!ng_onlooker_may_lack(onlooker, gallery))
        return (ng_sightings){0};
    while (onlooker->known.count < gallery->portraits.count)
        NG_PUSH(onlooker->known, 0);
    notice_who_has_stopped(gallery, now);
    if (onlooker->arrangement != gallery->arrangement ||
        (onlooker->drift != gallery->drift && ++onlooker->nearby_age >= NEARBY_LIFE))
        find_nearby(gallery, onlooker);
    gallery->portraits.items[onlooker->frame].chosen_for = ++gallery->choices;
    fill(&c);
    onlooker->seen_changes = gallery->changes;
    onlooker->lacks_some = c.size > 0 || c.is_full;
    return (ng_sightings){(uint32_t)c.size, bytes};
}

void ng_onlooker_acknowledge(ng_onlooker *onlooker, uint32_t snapshot)
{
    const ng_showing *showing = &onlooker->showings[snapshot % NG_REMEMBERED_SNAPSHOTS];
    for (uint32_t i = 0; showing->snapshot == snapshot && i < showing->count; i++)
        onlooker->known.items[showing->items[i].frame] = showing->items[i].version;
}
