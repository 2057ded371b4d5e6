#include "client/live_link.h"

#include "shared/os/clock.h"
#include "shared/os/file.h"

#define LOOK_INTERVAL (100 * NG_MILLISECOND)

static void show(ng_merge_notice *notice, ng_merge_stage stage, const char *message)
{
    notice->stage = stage;
    ng_text_printable(ng_text_of(message), notice->message.message, sizeof(notice->message.message));
    ng_paths_free(&notice->conflicts);
}

static void offer(const ng_workspace *workspace, ng_launcher *launcher, ng_error *warning)
{
    ng_merge_notice *notice = &launcher->merge;
    uint64_t hash = 0;
    ng_error text;
    const ng_map_state state = ng_workspace_check_map(workspace, &hash, &text);
    if (notice->stage == NG_MERGE_OFFERED || notice->stage == NG_MERGE_DOUBTED)
        notice->stage = NG_NO_MERGE;
    if (state == NG_MAP_BROKEN)
        ng_fail(warning, "the map's file has changed, but cannot be merged. %s", text.message);
    if (state == NG_MAP_BROKEN || state == NG_MAP_UNCHANGED || hash == launcher->exported_hash)
        return;
    if (state == NG_MAP_WHOLE)
        ng_fail(&text, "Another program has saved %s.", ng_file_name(workspace->hosting.map));
    show(notice, state == NG_MAP_WHOLE ? NG_MERGE_OFFERED : NG_MERGE_DOUBTED, text.message);
}

static void show_conflicts(ng_merge_notice *notice, const ng_carried *carried, const ng_level *level)
{
    ng_error text;
    ng_fail(&text, "You %s.", ng_reload_summary(carried, level).message);
    show(notice, NG_MERGE_CONFLICTED, text.message);
    notice->checkpoint = carried->checkpoint;
    NG_EACH (const ng_conflict, conflict, carried->conflicts)
        NG_PUSH(notice->conflicts, ng_conflict_describe(conflict));
}

static void merge(ng_workspace *workspace, ng_merge_notice *notice, ng_error *news)
{
    const ng_world_file *file = &workspace->hosting.file;
    ng_carried carried;
    ng_error cause;
    const ng_reload_result result =
        ng_workspace_reload(workspace, notice->stage == NG_MERGE_FORCED, &carried, &cause);
    notice->stage = NG_NO_MERGE;
    if (result >= NG_RELOAD_SUSPECT)
        show(notice, result == NG_RELOAD_SUSPECT ? NG_MERGE_DOUBTED : NG_MERGE_FAILED, cause.message);
    else if (result == NG_RELOAD_SAME_MAP)
        ng_fail(news, "there is nothing to merge: %s has not changed", file->level->title.text);
    else if (carried.conflicts.count > 0)
        show_conflicts(notice, &carried, file->level);
    else
        *news = ng_reload_summary(&carried, file->level);
    ng_carried_free(&carried);
}

void ng_live_link_update(ng_live_link *link, ng_workspace *workspace, ng_launcher *launcher,
                         ng_error *warning, ng_error *news)
{
    const ng_hosting *hosting = &workspace->hosting;
    const ng_merge_stage stage = launcher->merge.stage;
    const bool is_wanted = stage == NG_MERGE_WANTED || stage == NG_MERGE_FORCED;
    const ng_time now = ng_clock_now();
    if (hosting->map == NULL || (!is_wanted && now - link->looked_at < LOOK_INTERVAL))
        return;
    link->looked_at = now;
    const bool has_settled = ng_file_watch_has_settled(&link->watch, hosting->map, now);
    if (is_wanted && now - link->watch.changed_at >= NG_SETTLING_TIME)
        merge(workspace, &launcher->merge, news);
    else if (!is_wanted && has_settled && link->seen_stamp != link->watch.stamp)
        offer(workspace, launcher, warning);
    link->seen_stamp = has_settled ? link->watch.stamp : link->seen_stamp;
}
