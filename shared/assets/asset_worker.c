#include "shared/assets/asset_worker.h"

#include "shared/assets/form/asset_codec.h"
#include "shared/assets/survey.h"
#include "shared/os/logging.h"

#include <pthread.h>
#include <string.h>

#define MOST_KEPT_BYTES ((size_t)256 << 20)
#define MOST_KEPT 32768
#define MOST_NAMES_LOGGED 12

typedef struct entry {
    ng_encoded_asset encoded; // first, so that a pointer to it is one to the entry
    ng_asset_name name;
    uint32_t users;
    bool is_done;
} entry;

struct ng_asset_worker {
    FILE *log;
    bool has_map;
    pthread_t thread;

    pthread_mutex_t reading; // is taken before `lock`, and guards these three:
    const ng_level *level;
    ng_asset_finder *finder;
    ng_warnings warnings;

    pthread_mutex_t lock; // of all that follows
    pthread_cond_t has_work;
    bool is_stopping;
    NG_ARRAY(entry *) entries; // in the order that they were asked for; the first `done` have been read
    size_t done, kept_bytes;
    ng_table by_name;
};

static void log_warnings(ng_asset_worker *worker)
{
    NG_EACH (char *, warning, worker->warnings) {
        ng_log_line(worker->log, NG_WARNING, "%s", *warning);
        free(*warning);
    }
    worker->warnings.count = 0;
}

static void log_missing(const ng_asset_worker *worker, const ng_asset_tally *tally, const char *noun)
{
    const size_t count = tally->missing.count;
    if (count > 0 && tally->found == 0) {
        ng_log_line(worker->log, NG_INFO, "none of the map's %ss was found; --game names the game's folder",
                    noun);
        return;
    }
    ng_buffer names = {0};
    for (size_t i = 0; i < count && i < MOST_NAMES_LOGGED; i++)
        ng_buffer_print(&names, "%s%s", i > 0 ? ", " : "",
                        ng_text_excerpt(ng_text_of(tally->missing.items[i])).text);
    if (count > 0)
        ng_log_line(worker->log, NG_WARNING, "%zu missing %s%s: %s%s", count, noun, ng_plural(count),
                    names.items,
                    count > MOST_NAMES_LOGGED ? ", and more, which 'netgizmo-map info' lists" : "");
    free(names.items);
}

static ng_encoded_asset encode(ng_asset_worker *worker, const ng_asset_name *name)
{
    ng_asset asset;
    ng_encoded_asset encoded = {0};
    if (ng_asset_finder_load(worker->finder, name, &asset)) {
        encoded.bytes = ng_asset_encode(&asset);
        encoded.head = ng_asset_head_of((ng_text){(const char *)encoded.bytes.items, encoded.bytes.count});
    }
    ng_asset_free(&asset);
    log_warnings(worker);
    return encoded;
}

/// Not ng_asset_name_hash(), for which a guest could make a name that takes the place of another's.
static uint64_t key_of(const ng_asset_name *name)
{
    ng_bytes bytes = {0};
    ng_asset_request request = {*name, false};
    for (char *c = request.name.text; *c != '\0'; c++)
        *c = ng_lower_case(*c);
    ng_asset_request_write(&request, &bytes);
    uint64_t key;
    memcpy(&key, ng_key_hash(&(ng_key){{0}}, bytes.items, bytes.count).bytes, sizeof(key));
    free(bytes.items);
    return key;
}

static void free_entry(entry *e)
{
    free(e->encoded.bytes.items);
    free(e);
}

/// The oldest go, until fewer than that many are left, unless they are being sent.
static void forget_down_to(ng_asset_worker *worker, size_t count, size_t bytes)
{
    const size_t done = worker->done;
    size_t kept = 0;
    for (size_t i = 0; i < worker->entries.count; i++) {
        entry *e = worker->entries.items[i];
        if (i >= done || e->users > 0 || (worker->kept_bytes < bytes && worker->done < count)) {
            worker->entries.items[kept++] = e;
            continue;
        }
        worker->done--;
        worker->kept_bytes -= e->encoded.bytes.count;
        ng_table_remove(&worker->by_name, key_of(&e->name));
        free_entry(e);
    }
    worker->entries.count = kept;
}

static void survey(ng_asset_worker *worker)
{
    pthread_mutex_lock(&worker->reading);
    ng_survey found = ng_survey_make(worker->finder, worker->level, false);
    log_missing(worker, &found.textures, "texture");
    log_missing(worker, &found.models, "model");
    ng_survey_free(&found);
    pthread_mutex_unlock(&worker->reading);
}

static void *work(void *context)
{
    ng_asset_worker *worker = context;
    if (worker->log != NULL && worker->has_map)
        survey(worker);
    pthread_mutex_lock(&worker->lock);
    while (!worker->is_stopping) {
        if (worker->done == worker->entries.count) {
            pthread_cond_wait(&worker->has_work, &worker->lock);
            continue;
        }
        if (worker->kept_bytes >= MOST_KEPT_BYTES || worker->done >= MOST_KEPT)
            forget_down_to(worker, MOST_KEPT / 2, MOST_KEPT_BYTES / 2);
        entry *next = worker->entries.items[worker->done];
        pthread_mutex_unlock(&worker->lock);
        pthread_mutex_lock(&worker->reading);
        const ng_encoded_asset encoded = encode(worker, &next->name);
        pthread_mutex_lock(&worker->lock);
        next->encoded = encoded;
        next->is_done = true;
        worker->kept_bytes += encoded.bytes.count;
        worker->done++;
        pthread_mutex_unlock(&worker->reading);
    }
    pthread_mutex_unlock(&worker->lock);
    return NULL;
}

static void free_worker(ng_asset_worker *worker)
{
    ng_asset_finder_destroy(worker->finder);
    ng_warnings_free(&worker->warnings);
    NG_EACH (entry *, e, worker->entries)
        free_entry(*e);
    free(worker->entries.items);
    ng_table_free(&worker->by_name);
    free(worker);
}

ng_asset_worker *ng_asset_worker_start(const ng_level *level, const ng_level_files *files, ng_error *error)
{
    ng_asset_worker *worker = ng_alloc(1, sizeof(*worker));
    *worker = (ng_asset_worker){files->log,
                                files->map != NULL || files->game[0] != NULL,
                                .reading = PTHREAD_MUTEX_INITIALIZER,
                                .level = level,
                                .lock = PTHREAD_MUTEX_INITIALIZER,
                                .has_work = PTHREAD_COND_INITIALIZER,
                                .by_name = NG_TABLE_OF(entry *)};
    worker->finder = ng_asset_finder_create(level, files, &worker->warnings);
    log_warnings(worker);
    const int failure = pthread_create(&worker->thread, NULL, work, worker);
    if (failure == 0)
        return worker;
    ng_fail(error, "cannot start the thread that reads assets: %s", strerror(failure));
    free_worker(worker);
    return NULL;
}

void ng_asset_worker_change_level(ng_asset_worker *worker, const ng_level *level, const ng_level_files *files)
{
    pthread_mutex_lock(&worker->reading);
    ng_asset_finder_destroy(worker->finder);
    worker->level = level;
    worker->finder = ng_asset_finder_create(level, files, &worker->warnings);
    log_warnings(worker);
    pthread_mutex_lock(&worker->lock);
    forget_down_to(worker, 0, 0);
    pthread_mutex_unlock(&worker->lock);
    pthread_mutex_unlock(&worker->reading);
}

void ng_asset_worker_stop(ng_asset_worker *worker)
{
    if (worker == NULL)
        return;
    pthread_mutex_lock(&worker->lock);
    worker->is_stopping = true;
    pthread_cond_signal(&worker->has_work);
    pthread_mutex_unlock(&worker->lock);
    pthread_join(worker->thread, NULL);
    free_worker(worker);
}

const ng_encoded_asset *ng_asset_worker_get(ng_asset_worker *worker, const ng_asset_name *name)
{
    const uint64_t key = key_of(name);
    pthread_mutex_lock(&worker->lock);
    entry **slot = ng_table_put(&worker->by_name, key);
    if (*slot == NULL) {
        *slot = ng_alloc(1, sizeof(entry));
        (*slot)->name = *name;
        NG_PUSH(worker->entries, *slot);
        pthread_cond_signal(&worker->has_work);
    }
    entry *found = (*slot)->is_done ? *slot : NULL;
    if (found != NULL)
        found->users++;
    pthread_mutex_unlock(&worker->lock);
    return found != NULL ? &found->encoded : NULL;
}

void ng_asset_worker_give_back(ng_asset_worker *worker, const ng_encoded_asset *asset)
{
    pthread_mutex_lock(&worker->lock);
    ((entry *)asset)->users--;
    pthread_mutex_unlock(&worker->lock);
}
