// What goes in an upload. Usually that is every unconfirmed command, so that a lost datagram costs no
// time. On a link that is full or dead, each is sent once, and again only when it is overdue.
#pragma once

#include "client/predict/predictor.h"

/// With no predictor, it carries no commands.
void ng_upload_fill(ng_upload *upload, const ng_inbox *inbox, const ng_predictor *predictor, ng_time now);

/// For those that fitted.
void ng_upload_note_sent(const ng_upload *upload, ng_predictor *predictor, ng_time now);
