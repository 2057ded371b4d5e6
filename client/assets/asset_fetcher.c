#include "client/assets/asset_fetcher.h"

#include "client/net/disk_cache.h"
#include "shared/assets/form/asset_codec.h"
#include "shared/base/table.h"
#include "shared/os/clock.h"

#include <string.h>

#define MOST_CACHED_BYTES ((uint64_t)512 << 20)
#define MOST_CACHED_FILES 65536

/// Few requests are under way at once, so that the order can follow the camera.
#define MOST_REQUESTS 64
#define MOST_LOOK_UPS 32
#define LEAST_BYTES_ASKED 16384

typedef enum stage {
    WANTED,
    LOOKED_UP, // its head is asked for
    KNOWN,     // the cache may have it
    NOT_CACHED,
    FETCHED, // its bytes are asked for
    ARRIVED,
    TAKEN,
    MISSING,
} stage;

typedef struct item {
    ng_asset_name name;
    stage stage;
    double distance, next_distance;
    ng_asset_head head;
    ng_key taken_hash;
    ng_buffer bytes;
} item;

typedef NG_ARRAY(item *) items;

struct ng_asset_fetcher {
    ng_asset_fetcher_desc desc;
    ng_disk_cache cache;
    items all;
    ng_table numbers; // by the hash of the name
    items waiting;    // neither taken nor missing, nearest first
    items asked;      // in the order of the requests
    bool has_head;    // of the first of those
    ng_asset_progress progress;
    ng_time second_start;
    uint64_t bytes_at_second_start, bytes_last_second;
};

ng_asset_fetcher *ng_asset_fetcher_create(const ng_asset_fetcher_desc *desc)
{
    ng_asset_fetcher *fetcher = ng_alloc(1, sizeof(*fetcher));
    *fetcher = (ng_asset_fetcher){*desc,
                                  {"assets", MOST_CACHED_BYTES, .most_files = MOST_CACHED_FILES},
                                  .numbers = NG_TABLE_OF(ng_asset_number)};
    return fetcher;
}

void ng_asset_fetcher_destroy(ng_asset_fetcher *fetcher)
{
    if (fetcher == NULL)
        return;
    NG_EACH (item *, each, fetcher->all) {
        free((*each)->bytes.items);
        free(*each);
    }
    free(fetcher->all.items);
    free(fetcher->waiting.items);
    free(fetcher->asked.items);
    ng_table_free(&fetcher->numbers);
    free(fetcher);
}

static ng_asset_number number_of(const ng_asset_fetcher *fetcher, const ng_asset_name *name)
{
    const ng_asset_number *number = ng_table_find(&fetcher->numbers, ng_asset_name_hash(name));
    return number != NULL ? *number : 0;
}

ng_asset_number ng_asset_fetcher_want(ng_asset_fetcher *fetcher, const ng_asset_name *name)
{
    if (number_of(fetcher, name) != 0 || fetcher->all.count == NG_MOST_WANTED_ASSETS)
        return number_of(fetcher, name);
    item *added = ng_alloc(1, sizeof(*added));
    *added = (item){*name, WANTED, HUGE_VAL, .next_distance = HUGE_VAL};
    NG_PUSH(fetcher->all, added);
    NG_PUSH(fetcher->waiting, added);
    fetcher->progress.wanted++;
    return *(ng_asset_number *)ng_table_put(&fetcher->numbers, ng_asset_name_hash(name)) =
               (ng_asset_number)fetcher->all.count;
}

void ng_asset_fetcher_ask_again(ng_asset_fetcher *fetcher)
{
    fetcher->waiting.count = fetcher->progress.arrived = fetcher->progress.missing = 0;
    NG_EACH (item *const, each, fetcher->all) {
        (*each)->stage = (*each)->stage >= TAKEN ? WANTED : (*each)->stage;
        NG_PUSH(fetcher->waiting, *each);
    }
}

void ng_asset_fetcher_note_distance(ng_asset_fetcher *fetcher, ng_asset_number number, double distance)
{
    if (number != 0)
        fetcher->all.items[number - 1]->next_distance =
            ng_min(fetcher->all.items[number - 1]->next_distance, distance);
}

/// Since it was last taken, if it has been.
static bool is_unchanged(const item *it)
{
    return ng_key_is_set(&it->taken_hash) && ng_key_equal(&it->head.hash, &it->taken_hash);
}

static void settle(ng_asset_fetcher *fetcher, item *it, stage last)
{
    it->stage = last;
    it->taken_hash = last == TAKEN ? it->head.hash : it->taken_hash;
    (*(last == TAKEN ? &fetcher->progress.arrived : &fetcher->progress.missing))++;
    free(it->bytes.items);
    it->bytes = (ng_buffer){0};
}

static void end_download(ng_asset_fetcher *fetcher, item *it)
{
    const ng_asset_head own = ng_asset_head_of(ng_buffer_text(&it->bytes));
    it->stage = ARRIVED;
    if (it->bytes.count == 0 || !ng_key_equal(&own.hash, &it->head.hash))
        settle(fetcher, it, MISSING);
    else if (fetcher->desc.uses_disk)
        ng_disk_cache_store(&fetcher->cache, &own.hash, ng_buffer_text(&it->bytes));
}

/// False once all that has come is read. The bytes of an asset that is too large are passed over.
static bool read_answer(ng_asset_fetcher *fetcher, ng_bulk_channel *channel)
{
    item *it = fetcher->asked.items[0];
    if (!fetcher->has_head) {
        if (ng_bulk_channel_unread(channel).length < NG_ASSET_HEAD_SIZE)
            return false;
        it->head = ng_asset_head_read(ng_bulk_channel_unread(channel));
        ng_reliable_consume(&channel->receiver, NG_ASSET_HEAD_SIZE);
    }
    ng_text piece = ng_bulk_channel_unread(channel);
    piece.length = it->stage == FETCHED ? (size_t)ng_min((double)piece.length, it->head.size) : 0;
    if (it->bytes.count + it->head.size <= NG_LARGEST_ASSET)
        ng_buffer_add(&it->bytes, piece);
    it->head.size -= (uint32_t)piece.length;
    fetcher->progress.downloaded_bytes += piece.length;
    ng_reliable_consume(&channel->receiver, piece.length);
    fetcher->has_head = it->stage == FETCHED && it->head.size > 0;
    if (fetcher->has_head)
        return false;
    if (it->stage == FETCHED)
        end_download(fetcher, it);
    else if (it->head.size == 0 || it->head.size > NG_LARGEST_ASSET)
        settle(fetcher, it, MISSING);
    else if (is_unchanged(it))
        settle(fetcher, it, TAKEN);
    else
        it->stage = fetcher->desc.uses_disk ? KNOWN : NOT_CACHED;
    NG_DROP_FRONT(fetcher->asked, 1);
    return true;
}

static int nearest_first(const void *a, const void *b)
{
    const item *first = *(item *const *)a;
    const item *second = *(item *const *)b;
    if (first->distance != second->distance)
        return first->distance < second->distance ? -1 : 1;
    return strcmp(first->name.text, second->name.text);
}

static void sort_waiting(ng_asset_fetcher *fetcher)
{
    size_t kept = 0;
    for (size_t i = 0; i < fetcher->waiting.count; i++) {
        item *it = fetcher->waiting.items[i];
        it->distance = it->next_distance < HUGE_VAL ? it->next_distance : it->distance;
        it->next_distance = HUGE_VAL;
        if (it->stage < TAKEN)
            fetcher->waiting.items[kept++] = it;
    }
    fetcher->waiting.count = kept;
    NG_SORT(fetcher->waiting, nearest_first);
}

static void ask(ng_asset_fetcher *fetcher, ng_bulk_channel *channel, item *it, stage next)
{
    it->stage = next;
    ng_asset_request_write(&(ng_asset_request){it->name, next == FETCHED}, &channel->outgoing);
    NG_PUSH(fetcher->asked, it);
}

/// Nothing is fetched ahead of a nearer asset whose head is still to come.
static void ask_for_more(ng_asset_fetcher *fetcher, ng_bulk_channel *channel)
{
    uint64_t bytes = 0;
    size_t look_ups = 0;
    NG_EACH (item *const, it, fetcher->asked) {
        bytes += (*it)->stage == FETCHED ? (*it)->head.size : 0;
        look_ups += (*it)->stage == LOOKED_UP;
    }
    bool may_fetch = true;
    for (size_t i = 0; i < fetcher->waiting.count && fetcher->asked.count < MOST_REQUESTS; i++) {
        item *it = fetcher->waiting.items[i];
        may_fetch = may_fetch && it->stage >= NOT_CACHED &&
                    bytes < LEAST_BYTES_ASKED + 2 * fetcher->bytes_last_second;
        if (it->stage == WANTED && look_ups++ < MOST_LOOK_UPS) {
            ask(fetcher, channel, it, LOOKED_UP);
        } else if (it->stage == NOT_CACHED && may_fetch) {
            bytes += it->head.size;
            ask(fetcher, channel, it, FETCHED);
        }
    }
}

static void ask_worker(ng_asset_fetcher *fetcher)
{
    for (size_t i = 0; i < fetcher->waiting.count && i < (size_t)4 * MOST_REQUESTS; i++) {
        item *it = fetcher->waiting.items[i];
        const ng_encoded_asset *asset =
            it->stage == WANTED ? ng_asset_worker_get(fetcher->desc.worker, &it->name) : NULL;
        if (asset == NULL)
            continue;
        it->stage = ARRIVED;
        it->head = asset->head;
        if (asset->head.size == 0 || is_unchanged(it))
            settle(fetcher, it, asset->head.size > 0 ? TAKEN : MISSING);
        else
            ng_buffer_add(&it->bytes, (ng_text){(const char *)asset->bytes.items, asset->bytes.count});
        ng_asset_worker_give_back(fetcher->desc.worker, asset);
    }
}

static void measure_rate(ng_asset_fetcher *fetcher, ng_time now)
{
    const uint64_t bytes = fetcher->progress.downloaded_bytes - fetcher->bytes_at_second_start;
    const bool is_over = now - fetcher->second_start >= NG_SECOND;
    fetcher->bytes_last_second =
        is_over || bytes > fetcher->bytes_last_second ? bytes : fetcher->bytes_last_second;
    if (is_over) {
        fetcher->second_start = now;
        fetcher->bytes_at_second_start = fetcher->progress.downloaded_bytes;
    }
}

void ng_asset_fetcher_update(ng_asset_fetcher *fetcher, ng_bulk_channel *channel, ng_time now)
{
    while (channel != NULL && fetcher->asked.count > 0 && read_answer(fetcher, channel))
        continue;
    measure_rate(fetcher, now);
    sort_waiting(fetcher);
    if (fetcher->desc.worker != NULL)
        ask_worker(fetcher);
    else if (channel != NULL)
        ask_for_more(fetcher, channel);
}

ng_asset_number ng_asset_fetcher_take(ng_asset_fetcher *fetcher, ng_asset *asset)
{
    NG_EACH (item *const, each, fetcher->waiting) {
        item *it = *each;
        if (it->stage == KNOWN) {
            it->stage =
                ng_disk_cache_load(&fetcher->cache, &it->head.hash, &it->bytes) ? ARRIVED : NOT_CACHED;
            it->bytes.count = it->stage == ARRIVED ? it->bytes.count : 0;
        }
        if (it->stage != ARRIVED)
            continue;
        const bool is_sound = ng_asset_decode(ng_buffer_text(&it->bytes), asset);
        settle(fetcher, it, is_sound ? TAKEN : MISSING);
        if (is_sound)
            return number_of(fetcher, &it->name);
    }
    return 0;
}

static bool load_from_worker(ng_asset_worker *worker, const ng_asset_name *name, ng_asset *asset)
{
    const ng_encoded_asset *encoded;
    while ((encoded = ng_asset_worker_get(worker, name)) == NULL)
        ng_clock_sleep(NG_MILLISECOND);
    const bool is_loaded =
        encoded->head.size > 0 &&
        ng_asset_decode((ng_text){(const char *)encoded->bytes.items, encoded->bytes.count}, asset);
    ng_asset_worker_give_back(worker, encoded);
    return is_loaded;
}

bool ng_asset_fetcher_load(const ng_asset_fetcher *fetcher, const ng_asset_name *name, ng_asset *asset)
{
    if (fetcher->desc.worker != NULL)
        return load_from_worker(fetcher->desc.worker, name, asset);
    const ng_asset_number number = number_of(fetcher, name);
    const item *it = number != 0 ? fetcher->all.items[number - 1] : NULL;
    ng_buffer bytes = {0};
    const bool is_loaded = it != NULL && it->stage == TAKEN &&
                           ng_disk_cache_load(&fetcher->cache, &it->taken_hash, &bytes) &&
                           ng_asset_decode(ng_buffer_text(&bytes), asset);
    free(bytes.items);
    return is_loaded;
}

ng_asset_progress ng_asset_fetcher_progress(const ng_asset_fetcher *fetcher)
{
    return fetcher->progress;
}

const ng_asset_name *ng_asset_fetcher_missing(const ng_asset_fetcher *fetcher, ng_asset_number number)
{
    const item *it = fetcher->all.items[number - 1];
    return it->stage == MISSING ? &it->name : NULL;
}
