// IPv4 addresses.
#pragma once

#include "shared/base/error.h"

#include <stddef.h>
#include <stdint.h>

/// As a host, every address of this machine.
#define NG_ANY_HOST 0

typedef struct ng_address {
    uint32_t host; // in network byte order
    uint16_t port;
} ng_address;

typedef struct ng_address_text {
    char text[24];
} ng_address_text;

/// 127.0.0.1, with a port of 0.
ng_address ng_loopback_address(void);
bool ng_address_is_loopback(ng_address address);

/// Reads HOST, or HOST:PORT if `may_have_port`; otherwise the address keeps its port.
bool ng_address_parse(const char *text, bool may_have_port, ng_address *address, ng_error *error);

ng_address_text ng_address_format(ng_address address);
ng_address_text ng_address_format_host(uint32_t host);

typedef struct ng_host_list {
    uint32_t items[6];
    size_t count;
} ng_host_list;

/// The first few of this machine's addresses on its networks; loopback only if it has no other.
ng_host_list ng_own_hosts(void);
