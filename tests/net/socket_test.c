// What only the system's own sockets can show.
#include "shared/os/clock.h"
#include "shared/transport/key_files.h"
#include "tests/support/hosts.h"

#include <arpa/inet.h>
#include <poll.h>

HOSTING_SUITE(socket);

static server_process at_address(const server_process *server, int last_byte)
{
    server_process called = *server;
    snprintf(called.address, sizeof(called.address), "127.0.0.%d:%s", last_byte, server->port);
    return called;
}

static server_process start_on_every_address(void)
{
    write_text("password", "known only to this test");
    return server_start("--no-save", "--bind", "0.0.0.0", "--password-file", "password");
}

Test(socket, a_server_on_every_address_answers_from_the_one_that_was_called)
{
    server_process server = start_on_every_address();
    ng_client_desc desc = {0};
    ng_error error;
    cr_assert(ng_password_file_load("password", &desc.connection.credentials.password, &error));
    const server_process second = at_address(&server, 2);
    ng_client *witness = client_join(&second, desc);
    const size_t props = ng_client_scene(witness)->world->props.count;
    for (int last_byte = 1; last_byte <= 3; last_byte++) {
        const server_process called = at_address(&server, last_byte);
        ng_client *client = client_join(&called, desc);
        client_place(client, 64.0 * (last_byte - 2), 0);
        FRAMES_UNTIL(client, ng_client_statistics(client).unconfirmed == 0);
        ng_client_destroy(client);
    }
    FRAMES_UNTIL(witness, ng_client_scene(witness)->world->props.count == props + 3);
    assert_fails(ARGS(SERVER_PROGRAM, "--no-save", "--port", server.port, "--bind", "127.0.0.2"), 1,
                 "the port is already in use");
    ng_client_destroy(witness);
    server_stop(&server);
}

static void send_noise(int socket, ng_address to, size_t size)
{
    static uint8_t noise[60000];
    memset(noise, 0xA7, size);
    cr_assert(ng_socket_send(socket, to, noise, size));
}

static void read_until_dropped(ng_endpoint *endpoint, uint64_t count)
{
    ng_peer_event event;
    for (int tries = 0; ng_endpoint_traffic(endpoint).noise < count; tries++, ng_clock_sleep(NG_MILLISECOND))
        CHECK(tries < 10000 && !ng_endpoint_poll(endpoint, &event), "%d were dropped",
              (int)ng_endpoint_traffic(endpoint).noise);
    cr_assert_eq(ng_endpoint_traffic(endpoint).noise, count);
}

Test(socket, a_datagram_longer_than_enets_buffer_is_dropped_and_counted)
{
    int sender;
    ng_address from = ng_loopback_address();
    ng_error error;
    ng_endpoint *endpoint = ng_endpoint_open(ng_loopback_address(), 1, &error);
    cr_assert(endpoint != NULL && ng_socket_open(&sender, &from, &error));
    const size_t sizes[] = {4096, 4097, 5000, 60000, 40};
    for (size_t i = 0; i < NG_COUNT(sizes); i++)
        send_noise(sender, ng_endpoint_address(endpoint), sizes[i]);
    read_until_dropped(endpoint, NG_COUNT(sizes));
    ng_socket_close(sender);
    ng_endpoint_close(endpoint);
}

Test(socket, addresses_that_nobody_is_connected_to_make_way_for_others)
{
    int sender;
    ng_address from = ng_loopback_address();
    ng_error error;
    ng_endpoint *endpoint = ng_endpoint_open((ng_address){0}, 1, &error);
    cr_assert(endpoint != NULL && ng_socket_open(&sender, &from, &error));
    for (uint32_t i = 1; i <= 100; i++) {
        const ng_address to = {htonl(0x7F000000U + i), ng_endpoint_address(endpoint).port};
        send_noise(sender, to, 40);
        cr_assert_eq(poll(&(struct pollfd){ng_endpoint_descriptor(endpoint), POLLIN}, 1, -1), 1);
        cr_assert_not(ng_endpoint_poll(endpoint, &(ng_peer_event){0}));
        send_noise(sender, to, 40);
        cr_assert_eq(poll(&(struct pollfd){ng_endpoint_descriptor(endpoint), POLLIN}, 1, -1), 1);
        read_until_dropped(endpoint, i);
    }
    cr_assert_eq(ng_endpoint_traffic(endpoint).sockets, 32);
    ng_socket_close(sender);
    ng_endpoint_close(endpoint);
}
