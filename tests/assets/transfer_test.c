// Assets on their way from a host to a guest, in simulated time.
#include "client/assets/asset_fetcher.h"
#include "client/net/disk_cache.h"
#include "shared/assets/form/asset_codec.h"
#include "shared/os/clock.h"
#include "tests/assets/game.h"
#include "tests/support/levels.h"
#include "tests/support/rig.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

HOSTING_SUITE(asset_transfer);

/// Each is noise, which takes a little over 12,288 bytes to send.
#define SIDE 64

/// Both players drag a crate of their own for 20 s.
#define DRAGS "repeat 10\ngrab move-x\ndrag 20 0 0 60\ndrag -19 0 0 58\nrelease\nend\n"
#define TWO_EDITORS                                                    \
    ONE_CRATE "prop crate 0 300 16\nplayer guest\n" SELECT_CRATE DRAGS \
              "player other\ngoto -90 140 120\naim 0 300 16\nclick\n" DRAGS

typedef struct transfer {
    rig rig;
    ng_asset_fetcher *fetcher; // of the first player
    NG_ARRAY(ng_asset_number) order;
    uint32_t first_colour; // of the last to arrive
} transfer;

static ng_asset_name texture_name(size_t number)
{
    ng_asset_name name = {NG_ASSET_TEXTURE};
    snprintf(name.text, sizeof(name.text), "%zu", number);
    return name;
}

/// Its first pixel has the seed for its red.
static void save_noise(size_t number, uint8_t seed)
{
    ng_random random = {.seed = seed};
    uint8_t tga[18 + 3 * SIDE * SIDE] = {0, 0, 2, [12] = SIDE, [14] = SIDE, [16] = 24, 0x20, 0, 0, seed};
    for (size_t i = 21; i < sizeof(tga); i++)
        tga[i] = (uint8_t)ng_random_bits(&random);
    char path[64];
    snprintf(path, sizeof(path), "g/%zu.tga", number);
    mkdir("g", 0700);
    write_bytes(path, tga, sizeof(tga));
}

static const ng_encoded_asset *wait_for(ng_asset_worker *worker, ng_asset_name name)
{
    const ng_encoded_asset *asset;
    while ((asset = ng_asset_worker_get(worker, &name)) == NULL)
        ng_clock_sleep(NG_MILLISECOND / 10);
    return asset;
}

/// It has read textures 1 to `count`, so that the pace of its thread has no part in a simulation.
static ng_asset_worker *start_worker(const ng_level *level, size_t count)
{
    ng_error error;
    ng_asset_worker *worker = ng_asset_worker_start(level, &(ng_level_files){.game = {"g"}}, &error);
    for (size_t i = 1; i <= count; i++)
        ng_asset_worker_give_back(worker, wait_for(worker, texture_name(i)));
    return worker;
}

static void want_textures(ng_asset_fetcher *fetcher, size_t count)
{
    for (size_t i = 1; i <= count; i++) {
        const ng_asset_name name = texture_name(i);
        ng_asset_fetcher_want(fetcher, &name);
    }
}

static void save_textures(size_t count)
{
    for (size_t i = 1; i <= count; i++)
        save_noise(i, (uint8_t)i);
}

static transfer transfer_start(rig_desc desc, size_t count, bool uses_disk)
{
    desc.level = floor_level();
    desc.assets = start_worker(desc.level, count);
    transfer t = {rig_start(desc), ng_asset_fetcher_create(&(ng_asset_fetcher_desc){.uses_disk = uses_disk})};
    want_textures(t.fetcher, count);
    return t;
}

static void transfer_free(transfer *t)
{
    ng_asset_worker *worker = t->rig.sim->desc.assets;
    ng_simulation_destroy(t->rig.sim);
    t->rig.sim = NULL;
    ng_asset_worker_stop(worker);
    rig_free(&t->rig);
    ng_asset_fetcher_destroy(t->fetcher);
    free(t->order.items);
}

static bool transfer_step(transfer *t)
{
    ng_asset_fetcher_update(t->fetcher,
                            ng_client_session_bulk(ng_client_session_of(rig_actor(&t->rig, 0)->client)),
                            t->rig.sim->now);
    ng_asset asset;
    for (ng_asset_number number; (number = ng_asset_fetcher_take(t->fetcher, &asset)) != 0;) {
        NG_PUSH(t->order, number);
        t->first_colour = pixel_at(asset.images.items, 0, 0);
        ng_asset_free(&asset);
    }
    return rig_step(&t->rig);
}

static ng_asset_progress transfer_finish(transfer *t)
{
    while (!ng_asset_progress_is_done(ng_asset_fetcher_progress(t->fetcher)))
        CHECK(transfer_step(t), "only %zu have come", t->order.count);
    return ng_asset_fetcher_progress(t->fetcher);
}

#define IDLE "player guest\nwait 3600\n"

Test(asset_transfer, the_nearest_come_first_over_a_bad_link)
{
    save_textures(8);
    transfer t = transfer_start((rig_desc){IDLE, {100, 30, 10, 5, .cap_kbits = 500}}, 9, false);
    for (ng_asset_number i = 1; i <= 9; i++)
        ng_asset_fetcher_note_distance(t.fetcher, i, 100 - i);
    const ng_asset_progress progress = transfer_finish(&t);
    cr_assert(progress.arrived == 8 && progress.missing == 1);
    cr_assert_arr_eq(t.order.items, ((const ng_asset_number[]){8, 7, 6, 5, 4, 3, 2, 1}),
                     8 * sizeof(ng_asset_number));
    assert_colour(t.first_colour, 0x010000FF);
    cr_assert_str_eq(ng_asset_fetcher_missing(t.fetcher, 9)->text, "9");
    cr_assert_null(ng_asset_fetcher_missing(t.fetcher, 8));
    transfer_free(&t);
}

Test(asset_transfer, the_order_follows_the_camera)
{
    save_textures(16);
    transfer t = transfer_start((rig_desc){IDLE, {50, .cap_kbits = 128}}, 16, false);
    for (ng_asset_number i = 1; i <= 16; i++)
        ng_asset_fetcher_note_distance(t.fetcher, i, i);
    while (t.order.count < 1)
        transfer_step(&t);
    ng_asset_fetcher_note_distance(t.fetcher, 16, 0);
    while (t.order.items[t.order.count - 1] != 16)
        transfer_step(&t);
    cr_assert_leq(t.order.count, 6);
    transfer_free(&t);
}

Test(asset_transfer, a_transfer_goes_on_after_a_cut)
{
    save_textures(4);
    transfer t = transfer_start((rig_desc){IDLE, {50, .cap_kbits = 256}}, 4, false);
    rig_hush(&t.rig);
    while (t.order.count < 1)
        transfer_step(&t);
    ng_client_link(rig_actor(&t.rig, 0)->client)->cut_until = t.rig.sim->now + 6 * NG_SECOND;
    cr_assert_eq(transfer_finish(&t).arrived, 4);
    cr_assert_lt(rig_seconds(&t.rig), 12);
    transfer_free(&t);
}

/// Returns how many textures' worth was downloaded.
static uint64_t join_with_cache(uint32_t last_colour)
{
    transfer t = transfer_start((rig_desc){IDLE}, 3, true);
    const ng_asset_progress progress = transfer_finish(&t);
    cr_assert_eq(progress.arrived, 3);
    assert_colour(t.first_colour, last_colour);
    transfer_free(&t);
    return progress.downloaded_bytes / ((uint64_t)3 * SIDE * SIDE);
}

/// Returns how many files it has, and cuts each one short if asked to.
static size_t look_through(const char *path, bool damages)
{
    size_t count = 0;
    DIR *folder = opendir(path);
    for (const struct dirent *entry; folder != NULL && (entry = readdir(folder)) != NULL;) {
        count += entry->d_type == DT_REG;
        if (damages && entry->d_type == DT_REG)
            close(openat(dirfd(folder), entry->d_name, O_WRONLY | O_TRUNC));
    }
    if (folder != NULL)
        closedir(folder);
    return count;
}

Test(asset_transfer, only_what_has_changed_or_is_damaged_is_downloaded_again)
{
    save_textures(3);
    cr_assert_eq(join_with_cache(0x030000FF), 3);
    cr_assert_eq(join_with_cache(0x030000FF), 0);
    save_noise(2, 0x77);
    cr_assert_eq(join_with_cache(0x770000FF), 1);
    cr_assert_eq(look_through("netgizmo/assets", true), 4);
    cr_assert_eq(join_with_cache(0x030000FF), 3);
}

Test(asset_transfer, a_host_takes_its_own_assets_from_its_worker)
{
    save_textures(1);
    ng_level *level = floor_level();
    ng_asset_worker *worker = start_worker(level, 2);
    ng_asset_fetcher *fetcher = ng_asset_fetcher_create(&(ng_asset_fetcher_desc){worker});
    want_textures(fetcher, 2);
    ng_asset_fetcher_update(fetcher, NULL, 0);
    ng_asset asset;
    cr_assert_eq(ng_asset_fetcher_take(fetcher, &asset), 1);
    assert_colour(pixel_at(asset.images.items, 0, 0), 0x010000FF);
    cr_assert_eq(ng_asset_fetcher_progress(fetcher).missing, 1);
    ng_asset_free(&asset);
    ng_asset_fetcher_destroy(fetcher);
    ng_asset_worker_stop(worker);
    ng_level_destroy(level);
}

Test(asset_transfer, a_flood_of_names_pushes_out_all_but_what_is_being_sent)
{
    save_textures(2);
    ng_level *level = floor_level();
    ng_asset_worker *worker = start_worker(level, 2);
    const ng_encoded_asset *held = wait_for(worker, texture_name(1));
    for (uint16_t frame = 0; frame < 33000; frame++)
        ng_asset_worker_get(worker, &(ng_asset_name){NG_ASSET_MODEL, .frame = frame});
    cr_assert_eq(wait_for(worker, texture_name(3))->head.size, 0);
    const ng_asset_name unused = texture_name(2);
    cr_assert_null(ng_asset_worker_get(worker, &unused));
    cr_assert_gt(wait_for(worker, unused)->head.size, 3 * SIDE * SIDE);
    cr_assert_eq(wait_for(worker, texture_name(1)), held);
    ng_asset_worker_stop(worker);
    ng_level_destroy(level);
}

static void answer(ng_asset_fetcher *fetcher, ng_bulk_channel *channel, ng_asset_head head, ng_text body)
{
    ng_asset_fetcher_update(fetcher, channel, 0);
    ng_bytes bytes = {0};
    ng_asset_head_write(head, &bytes);
    ng_bytes_append(&bytes, body.start, body.length);
    ng_reliable_receive(&channel->receiver,
                        (ng_segment){channel->receiver.whole, (uint32_t)bytes.count, bytes.items});
    ng_asset_fetcher_update(fetcher, channel, 0);
    free(bytes.items);
}

Test(asset_transfer, a_false_hash_a_huge_size_or_other_bytes_count_as_missing)
{
    const ng_bytes sound = ng_asset_encode(&(ng_asset){0});
    const ng_text bodies[] = {as_text(sound), ng_text_of(""), ng_text_of("no asset")};
    const ng_asset_head heads[] = {
        {(uint32_t)sound.count}, {NG_LARGEST_ASSET + 1}, ng_asset_head_of(bodies[2])};
    ng_asset_fetcher *fetcher = ng_asset_fetcher_create(&(ng_asset_fetcher_desc){0});
    ng_bulk_channel channel = {0};
    for (size_t i = 0; i < NG_COUNT(heads); i++) {
        want_textures(fetcher, i + 1);
        answer(fetcher, &channel, heads[i], ng_text_of(""));
        if (bodies[i].length > 0)
            answer(fetcher, &channel, heads[i], bodies[i]);
        cr_assert_eq(ng_asset_fetcher_take(fetcher, &(ng_asset){0}), 0);
        cr_assert_eq(ng_asset_fetcher_progress(fetcher).missing, i + 1);
    }
    ng_bulk_channel_free(&channel);
    ng_asset_fetcher_destroy(fetcher);
    free(sound.items);
}

/// A file of two blocks, as if it had been stored that many seconds into 1970.
static ng_key store(ng_disk_cache *cache, char second)
{
    const char bytes[5000] = {second};
    const ng_key hash = ng_asset_head_of((ng_text){bytes, sizeof(bytes)}).hash;
    ng_disk_cache_store(cache, &hash, (ng_text){bytes, sizeof(bytes)});
    char path[128];
    snprintf(path, sizeof(path), "netgizmo/c/%s", ng_key_format(&hash).text);
    utimensat(AT_FDCWD, path, (const struct timespec[]){{second}, {second}}, 0);
    return hash;
}

Test(asset_transfer, the_cache_keeps_what_was_used_last_within_its_bound)
{
    ng_disk_cache cache = {"c", 40000, 1000};
    ng_buffer bytes = {0};
    const ng_key used = store(&cache, 1);
    const ng_key unused = store(&cache, 2);
    cr_assert(ng_disk_cache_load(&cache, &used, &bytes) && bytes.count == 5000 && bytes.items[0] == 1);
    for (char i = 3; i < 10; i++)
        store(&cache, i);
    static const char huge[40000];
    ng_disk_cache_store(&cache, &(ng_key){{1}}, (ng_text){huge, sizeof(huge)});
    cr_assert_eq(look_through("netgizmo/c", false), 4);
    cr_assert(ng_disk_cache_load(&cache, &used, &bytes) && !ng_disk_cache_load(&cache, &unused, &bytes));
    store(&(ng_disk_cache){"c", UINT64_MAX, 3}, 10);
    cr_assert_leq(look_through("netgizmo/c", false), 3);
    free(bytes.items);
}

// Sharing the link with edits.

/// From the making of each of a player's commands to its confirmation.
typedef struct delays {
    NG_ARRAY(ng_time) made_at;
    NG_ARRAY(double) ms;
} delays;

typedef struct figures {
    double mean_ms, slow_ms; // of the guest; one command in a hundred is slower
    double others_mean_ms;
    double kbits, done_seconds;
} figures;

static void note_delays(delays *d, ng_client_stats stats, ng_time now)
{
    while (d->made_at.count < stats.commands)
        NG_PUSH(d->made_at, now);
    while (d->ms.count + stats.unconfirmed < d->made_at.count)
        NG_PUSH(d->ms, (double)(now - d->made_at.items[d->ms.count]) / NG_MILLISECOND);
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/// Frees the delays.
static double mean_of(delays *d)
{
    double sum = 0;
    NG_EACH (const double, ms, d->ms)
        sum += *ms;
    free(d->made_at.items);
    free(d->ms.items);
    return sum / (double)d->ms.count;
}

/// Plays TWO_EDITORS, while the guest fetches that many textures.
static figures play(ng_link_faults link, size_t count)
{
    transfer t = transfer_start((rig_desc){TWO_EDITORS, link, 1}, count, false);
    delays of[2] = {0};
    figures f = {0};
    for (bool is_done = false; transfer_step(&t);) {
        for (size_t i = 0; i < 2; i++)
            note_delays(&of[i], rig_stats(&t.rig, i), t.rig.sim->now);
        f.done_seconds = is_done ? f.done_seconds : rig_seconds(&t.rig);
        is_done = ng_asset_progress_is_done(ng_asset_fetcher_progress(t.fetcher));
    }
    rig_finish(&t.rig);
    for (size_t i = 0; i < 2; i++)
        cr_assert(rig_stats(&t.rig, i).response_ticks == 0 && rig_stats(&t.rig, i).mispredictions == 0);
    CHECK(of[0].ms.count > 1000, "%zu commands", of[0].ms.count);
    NG_SORT(of[0].ms, compare_numbers);
    f.slow_ms = of[0].ms.items[of[0].ms.count * 99 / 100];
    f.mean_ms = mean_of(&of[0]);
    f.others_mean_ms = mean_of(&of[1]);
    f.kbits = (double)ng_asset_fetcher_progress(t.fetcher).downloaded_bytes / 125 / f.done_seconds;
    transfer_free(&t);
    return f;
}

/// With --verbose it prints the figures of docs/asset-files.md.
static void assert_shares(ng_link_faults link, size_t count, double least_kbits, double most_added_ms)
{
    save_textures(count);
    const figures without = play(link, 0);
    const figures with = play(link, count);
    cr_log_info(
        "%g ms, %g%% loss, cap %g: mean %.0f to %.0f ms, 99%% %.0f to %.0f ms, other %.0f to %.0f ms, "
        "%.0f kbit/s over %.1f s",
        link.rtt_ms, link.loss_percent, link.cap_kbits, without.mean_ms, with.mean_ms, without.slow_ms,
        with.slow_ms, without.others_mean_ms, with.others_mean_ms, with.kbits, with.done_seconds);
    cr_assert_geq(with.kbits, least_kbits);
    cr_assert_leq(with.mean_ms, without.mean_ms + most_added_ms);
    cr_assert_leq(with.slow_ms, without.slow_ms + 3 * most_added_ms);
    cr_assert_float_eq(with.others_mean_ms, without.others_mean_ms, 2);
}

Test(asset_transfer, edits_are_not_held_up_under_a_cap_of_128_kbits)
{
    assert_shares((ng_link_faults){100, .cap_kbits = 128}, 24, 50, 30);
}

Test(asset_transfer, edits_are_not_held_up_under_a_cap_of_512_kbits)
{
    assert_shares((ng_link_faults){100, .cap_kbits = 512}, 100, 350, 25);
}

Test(asset_transfer, edits_are_not_held_up_under_a_cap_of_2000_kbits)
{
    assert_shares((ng_link_faults){100, .cap_kbits = 2000}, 300, 1400, 25);
}

Test(asset_transfer, loss_on_a_long_link_does_not_stall_it)
{
    assert_shares((ng_link_faults){200, 20, 5}, 400, 2000, 10);
}
