#include "server/reload.h"

#include "server/store/tables/history_rows.h"
#include "server/store/tables/world_rows.h"

typedef struct reload_job {
    ng_job job; // first, so that a pointer to it is one to this
    const ng_carry_over_desc *desc;
    ng_carried *carried;
    ng_contents *contents;
    ng_buffer copy; // the path of the world as it was; may be empty
    bool is_edited;
} reload_job;

/// Each reload replaces the last one's copy, since a map may be saved every minute.
static bool keep_copy(reload_job *reload, ng_world_file *file)
{
    if (file->path == NULL || !reload->is_edited)
        return true;
    ng_buffer_print(&reload->copy, "%s.before-reload", file->path);
    return ng_database_copy_to(&file->db, reload->copy.items);
}

static bool run_on_file(ng_job *job, ng_world_file *file)
{
    reload_job *reload = (reload_job *)job;
    ng_database *db = &file->db;
    ng_level *level = reload->desc->to;
    ng_contents *contents = reload->contents;
    reload->is_edited = ng_world_is_edited(db);
    if (!keep_copy(reload, file))
        return ng_fail(&job->error, "%s", db->error.message);
    ng_world_rows_begin(db);
    *reload->carried = ng_carry_over(db, reload->desc);
    ng_world_rows_read(db, level, contents);
    ng_history_rows_read((ng_prop_rows){db, level, &contents->blobs}, &contents->histories);
    if (!ng_world_rows_end(db))
        return ng_fail(&job->error, "%s", db->error.message);
    file->level = level;
    job->has_replaced_world = true;
    job->world_hash = ng_prop_list_hash(level, &contents->props);
    return true;
}

bool ng_reload_file(ng_saving *saving, const ng_carry_over_desc *desc, FILE *log, ng_carried *carried,
                    ng_contents *contents, ng_error *error)
{
    *carried = (ng_carried){0};
    *contents = (ng_contents){0};
    reload_job reload = {{.run = run_on_file}, desc, carried, .contents = contents};
    const bool is_done = ng_saving_run_job(saving, &reload.job);
    if (is_done && reload.is_edited)
        ng_carried_log(carried, desc->to, desc->reloaded, reload.copy.items, log);
    free(reload.copy.items);
    if (is_done)
        return true;
    ng_carried_free(carried);
    ng_contents_free(contents);
    *error = reload.job.error;
    return false;
}

ng_error ng_reload_summary(const ng_carried *carried, const ng_level *level)
{
    const size_t count = carried->conflicts.count;
    ng_error summary;
    if (count == 0)
        ng_fail(&summary, "merged %s, with no conflict", level->title.text);
    else
        ng_fail(&summary,
                "merged %s. The file won %zu conflict%s, and the checkpoint %s has what it replaced",
                level->title.text, count, ng_plural(count), carried->checkpoint.text);
    return summary;
}
