#include "client/editor/lab.h"

#include "shared/net/channel/faults.h"

#include <stdio.h>

static void next_link(ng_desk *desk)
{
    ng_link_faults *faults = &ng_client_link(desk->client)->faults;
    *faults = ng_link_faults_next(*faults, desk->first_faults);
    snprintf(desk->remark.text, sizeof(desk->remark.text), "Link: %s (%g ms, %g ms of jitter, %g%% loss)",
             ng_link_faults_name(*faults), faults->rtt_ms, faults->jitter_ms, faults->loss_percent);
}

static void switch_mode(ng_desk *desk, ng_order_type type)
{
    ng_prediction_mode mode = ng_client_mode(desk->client);
    const char *remark = NULL;
    if (type == NG_ORDER_PREDICTION) {
        mode.predicts = !mode.predicts;
        remark = mode.predicts ? "Prediction is on" : "Prediction is off: everything waits for the server";
    } else {
        mode.keeps_server_view = !mode.keeps_server_view;
        remark = mode.keeps_server_view
                     ? "A white outline shows where the server has a thing, while that differs"
                     : "The server's outlines are off";
    }
    ng_client_set_mode(desk->client, mode);
    snprintf(desk->remark.text, sizeof(desk->remark.text), "%s", remark);
}

bool ng_lab_takes(ng_order_type type)
{
    return type >= NG_ORDER_NET_GRAPH && type <= NG_ORDER_SERVER_OUTLINES;
}

void ng_lab_obey(ng_desk *desk, ng_order order)
{
    if (order.type == NG_ORDER_NET_GRAPH)
        desk->shows_net_graph = !desk->shows_net_graph;
    else if (order.type == NG_ORDER_NEXT_LINK)
        next_link(desk);
    else
        switch_mode(desk, order.type);
}
