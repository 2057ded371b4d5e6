#include "tools/bot/texture_list.h"

#include "client/assets/asset_fetcher.h"
#include "client/net/client.h"
#include "shared/os/clock.h"
#include "shared/os/signals.h"

static void run_frame(ng_client *client)
{
    ng_client_receive(client, ng_clock_now());
    ng_client_present(client);
    ng_clock_sleep(NG_MILLISECOND);
}

static bool fetch_list(ng_client *client, ng_asset_fetcher *fetcher, ng_asset *list, ng_error *error)
{
    ng_asset_fetcher_want(fetcher, &(ng_asset_name){.type = NG_ASSET_TEXTURE_LIST});
    while (ng_asset_fetcher_take(fetcher, list) == 0 && ng_asset_fetcher_progress(fetcher).missing == 0) {
        run_frame(client);
        if (ng_client_state_of(client) == NG_CLIENT_FAILED)
            return ng_fail(error, "%s", ng_client_error(client)->message);
        if (ng_signals_stop_requested() || ng_client_statistics(client).rejoins > 0)
            return ng_fail(error, "the session ended before the list had come");
        if (ng_client_state_of(client) == NG_CLIENT_PLAYING)
            ng_asset_fetcher_update(fetcher, ng_client_session_bulk(ng_client_session_of(client)),
                                    ng_clock_now());
    }
    return true;
}

bool ng_print_texture_list(const ng_connection_desc *connection, ng_error *error)
{
    ng_client *client =
        ng_client_create(&(ng_client_desc){*connection, .hello.name = {"bot"}}, ng_clock_now());
    ng_asset_fetcher *fetcher = ng_asset_fetcher_create(&(ng_asset_fetcher_desc){0});
    ng_asset list = {0};
    const bool has_come = fetch_list(client, fetcher, &list, error);
    fputs(ng_buffer_text(&list.text).start, stdout);
    ng_client_leave(client);
    while (ng_client_state_of(client) < NG_CLIENT_LEFT)
        run_frame(client);
    ng_asset_free(&list);
    ng_asset_fetcher_destroy(fetcher);
    ng_client_destroy(client);
    return has_come;
}
