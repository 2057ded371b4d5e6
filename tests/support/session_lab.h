// Short ways to use the lag lab with the tests' game.
#pragma once

#include "tests/support/check.h"
#include "tests/support/session_game.h"

#define FAR_LINK (&(const ng_lab_link){.rtt_ms = 200, .jitter_ms = 20, .loss_percent = 5})

#define assert_ok(call) cr_assert_eq((call), NG_OK)

#define assert_at(vector, x, y, z) assert_near(vector, ng_dv(x, y, z), 0.01)

/// A NULL game in a desc is the tests' own.
ng_lab *lab_start(ng_session_server_desc desc);
ng_session_client *lab_join(ng_lab *lab, ng_session_client_desc desc, const ng_lab_link *link);
ng_object_id lab_add(ng_lab *lab, const char *kind, ng_transform transform);

/// With session_input().
void lab_drag(ng_lab *lab, ng_session_client *client, ng_dvec from, ng_dvec to);
void lab_point(ng_session_client *client, ng_dvec point, uint32_t buttons);

/// Asserts that all agree, and pass the sync test, after that many corrections, none unprovoked.
void lab_settle(ng_lab *lab, uint64_t corrections);

/// The object must be there.
ng_object seen_by(const ng_session_client *client, ng_object_id id);
ng_object on_server(const ng_lab *lab, ng_object_id id);

/// Reads all events, and gives the last of that type, which must be among them, with a copy of its text.
ng_session_event last_event(ng_session_client *client, ng_session_event_type type);
