#include "shared/transport/address.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <enet/enet.h>
#include <ifaddrs.h>
#include <math.h>
#include <net/if.h>
#include <stdio.h>
#include <string.h>

ng_address ng_loopback_address(void)
{
    return (ng_address){.host = htonl(INADDR_LOOPBACK)};
}

static bool parse_port(ng_text text, uint16_t *port)
{
    double number = 0;
    if (!ng_text_to_number(text, &number) || number < 1 || number > UINT16_MAX || number != floor(number))
        return false;
    *port = (uint16_t)number;
    return true;
}

bool ng_address_parse(const char *text, bool may_have_port, ng_address *address, ng_error *error)
{
    const char *colon = strchr(text, ':');
    if (colon != strrchr(text, ':'))
        return ng_fail(error, "'%s' is not an IPv4 address or a host name; ENet has no IPv6", text);
    if (colon != NULL && !may_have_port)
        return ng_fail(error, "'%s' has a port, which belongs in --port", text);
    if (colon != NULL && !parse_port(ng_text_of(colon + 1), &address->port))
        return ng_fail(error, "the port in '%s' must be a number from 1 to 65535", text);
    char *host = ng_text_copy((ng_text){text, strcspn(text, ":")});
    ENetAddress resolved;
    const bool found =
        enet_address_set_host_ip(&resolved, host) == 0 || enet_address_set_host(&resolved, host) == 0;
    if (found)
        address->host = resolved.host;
    else
        ng_fail(error, "cannot find a host named '%s'", host);
    free(host);
    return found;
}

ng_address_text ng_address_format_host(uint32_t host)
{
    ng_address_text out;
    inet_ntop(AF_INET, &host, out.text, sizeof(out.text));
    return out;
}

ng_address_text ng_address_format(ng_address address)
{
    ng_address_text out = ng_address_format_host(address.host);
    const size_t length = strlen(out.text);
    snprintf(out.text + length, sizeof(out.text) - length, ":%u", address.port);
    return out;
}

bool ng_address_is_loopback(ng_address address)
{
    return ntohl(address.host) >> 24 == 127;
}

ng_host_list ng_own_hosts(void)
{
    ng_host_list hosts = {.items = {ng_loopback_address().host}};
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0)
        all = NULL;
    for (const struct ifaddrs *each = all; each != NULL; each = each->ifa_next)
        if (each->ifa_addr != NULL && each->ifa_addr->sa_family == AF_INET &&
            (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING &&
            hosts.count < NG_COUNT(hosts.items))
            hosts.items[hosts.count++] = ((const struct sockaddr_in *)each->ifa_addr)->sin_addr.s_addr;
    freeifaddrs(all);
    hosts.count += hosts.count == 0;
    return hosts;
}
