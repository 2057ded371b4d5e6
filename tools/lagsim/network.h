// A simulated clock and a perfect, instant IPv4 network, under the real ENet. The faults come from
// each client's link.
//
// A program that links this defines bind, getsockname, sendmsg, recvmsg and gettimeofday, which
// ENet's shared library then calls. Replacing ENet's own platform functions would be tidier, but
// distributions that link with -Bsymbolic-functions would silently keep the originals. Outside a
// simulation, and on other threads, the calls go to the system.
#pragma once

#include "shared/base/time.h"

/// One simulation at a time on a thread. Close every socket before stopping it.
void ng_network_start(ng_time now);
void ng_network_stop(void);
void ng_network_set_time(ng_time now);
