// A game's files, and the assets and requests that travel between a host and its guests.
#include "client/assets/asset_fetcher.h"
#include "server/assets/asset_answers.h"
#include "shared/assets/form/asset_codec.h"
#include "shared/assets/model_expression.h"
#include "shared/assets/readers/any_model.h"
#include "shared/assets/readers/gltf.h"
#include "shared/assets/readers/shaders.h"
#include "shared/assets/readers/wad.h"
#include "tests/fuzz/targets.h"

#include <stdio.h>

/// In pixels. Larger pictures only make an input slow.
#define LARGEST_SENT 65536

#define MOST_UNREAD 4096

static ng_text text_of(const uint8_t *bytes, size_t size)
{
    return (ng_text){size > 0 ? (const char *)bytes : "", size};
}

/// Takes the asset. Whatever a host has read, a guest must accept unchanged.
static void send_asset(ng_asset *asset)
{
    fuzz_inputs_read++;
    const ng_bytes sent = ng_asset_write(asset);
    ng_asset_free(asset);
    fuzz_require(ng_asset_read(text_of(sent.items, sent.count), asset), "an asset cannot be read back");
    const ng_bytes again = ng_asset_write(asset);
    fuzz_require(again.count == sent.count && memcmp(again.items, sent.items, sent.count) == 0,
                 "an asset changed on its way");
    ng_asset_bounds(asset);
    ng_asset_free(asset);
    free(sent.items);
    free(again.items);
}

static void send_image(bool is_read, ng_image *image)
{
    fuzz_require(is_read == (image->pixels != NULL), "a reader's result disagrees with its image");
    ng_asset asset = {0};
    if (is_read && ng_image_area(image) <= LARGEST_SENT) {
        ng_asset_add_image(&asset, *image);
        send_asset(&asset);
    } else {
        free(image->pixels);
    }
}

int fuzz_picture(const uint8_t *bytes, size_t size)
{
    const ng_text text = text_of(bytes, size);
    const ng_palette_colours palette = ng_grey_palette();
    ng_image image;
    ng_error error;
    send_image(ng_read_miptex(text, size % 2 == 0 ? &palette : NULL, true, &image, &error), &image);
    send_image(ng_read_wal(text, &palette, &image, &error), &image);
    send_image(ng_read_pcx(text, &image, &error), &image);
    send_image(ng_read_picture(text, &image, &error), &image);
    return 0;
}

/// Empty unless all of it is there.
static ng_text range_of(ng_text bytes, uint64_t offset, uint64_t size)
{
    ng_byte_reader r = ng_byte_reader_at(bytes, offset);
    const uint8_t *start = ng_read_bytes(&r, size);
    return text_of(start, start != NULL ? size : 0);
}

int fuzz_wad(const uint8_t *bytes, size_t size)
{
    const ng_text text = text_of(bytes, size);
    const ng_palette_colours palette = ng_grey_palette();
    ng_wad_header header;
    ng_error error;
    if (!ng_wad_read_header(text, &header, &error))
        return 0;
    const ng_wad_entries entries = ng_wad_read_directory(&header, range_of(text, header.offset, header.size));
    NG_EACH (const ng_wad_entry, entry, entries) {
        ng_image image;
        send_image(ng_read_miptex(range_of(text, entry->offset, entry->size),
                                  header.has_palettes ? NULL : &palette, entry->name[0] == '{', &image,
                                  &error),
                   &image);
    }
    free(entries.items);
    return 0;
}

int fuzz_shader(const uint8_t *bytes, size_t size)
{
    char *script = ng_text_copy(text_of(bytes, size));
    ng_table shaders = NG_TABLE_OF(ng_shader_look);
    ng_read_shaders((ng_text){script, size}, &shaders);
    fuzz_inputs_read += shaders.count;
    for (size_t i = 0; i < shaders.count; i++)
        for (size_t j = 0; j < NG_MOST_SHADER_PICTURES; j++)
            ng_text_hash(((const ng_shader_look *)ng_table_at(&shaders, i))->pictures[j]);
    ng_table_free(&shaders);
    free(script);
    return 0;
}

static ng_image find_skin(void *context, ng_text name)
{
    (void)context;
    return ng_text_hash(name) % 2 == 0 ? ng_image_make(2, 2, NG_ALPHA_MASKED) : (ng_image){0};
}

int fuzz_model(const uint8_t *bytes, size_t size)
{
    const ng_palette_colours palette = ng_grey_palette();
    const uint32_t last = size > 0 ? bytes[size - 1] : 0;
    ng_asset asset;
    ng_error error;
    if (ng_read_model(&(ng_model_source){text_of(bytes, size), last % 4, last / 4 % 4, &palette, find_skin},
                      &asset, &error))
        send_asset(&asset);
    return 0;
}

/// Of a file that has no name. NULL if the bytes are no archive.
static ng_mount *mount_bytes(const ng_bytes *bytes)
{
    FILE *file = tmpfile();
    fuzz_require(file != NULL &&
                     fwrite(text_of(bytes->items, bytes->count).start, 1, bytes->count, file) ==
                         bytes->count &&
                     fflush(file) == 0,
                 "cannot write a temporary file");
    char path[32];
    snprintf(path, sizeof(path), "/proc/self/fd/%d", fileno(file));
    ng_error error;
    ng_mount *mount = ng_mount_open(path, &error);
    fclose(file);
    return mount;
}

static void read_member(void *context, ng_mount *mount, const char *path)
{
    (void)context;
    ng_buffer bytes = {0};
    ng_error error;
    const ng_mounted_file file = ng_mount_find(mount, ng_text_of(path));
    fuzz_inputs_read += file.path != NULL && ng_mounted_file_read(file, &bytes, &error);
    free(bytes.items);
}

int fuzz_archive(const uint8_t *bytes, size_t size)
{
    ng_mount *mount = mount_bytes(&(ng_bytes){(uint8_t *)bytes, size});
    if (mount != NULL)
        ng_mount_visit(mount, ng_text_of(""), 4, read_member, NULL);
    ng_mount_close(mount);
    return 0;
}

/// It is put in a PAK, since the reader takes its files from a mount.
int fuzz_gltf(const uint8_t *bytes, size_t size)
{
    const struct {
        char mark[4];
        uint32_t directory_at, directory_size;
        char name[56];
        uint32_t offset, size;
    } head = {{'P', 'A', 'C', 'K'}, 12, 64, "a.gltf", sizeof(head), (uint32_t)size};
    ng_bytes pak = {0};
    ng_bytes_append(&pak, &head, sizeof(head));
    ng_bytes_append(&pak, text_of(bytes, size).start, size);
    ng_mount *mount = mount_bytes(&pak);
    ng_asset asset;
    ng_error error;
    ng_skeleton *skeleton = NULL;
    const bool is_read =
        ng_read_gltf(ng_mount_find(mount, ng_text_of("a.gltf")), true, &asset, &skeleton, &error);
    ng_skeleton_destroy(skeleton);
    if (is_read)
        send_asset(&asset);
    ng_mount_close(mount);
    free(pak.items);
    return 0;
}

int fuzz_model_expression(const uint8_t *bytes, size_t size)
{
    const ng_text text = text_of(bytes, size);
    const ng_map_key keys[] = {{ng_text_of("spawnflags"), ng_text_of("3")},
                               {ng_text_of("model"), ng_text_skip(text, size / 2)}};
    ng_model_choice choice;
    if (!ng_model_expression_evaluate(text, (ng_keys){keys, NG_COUNT(keys)}, &choice))
        return 0;
    fuzz_inputs_read++;
    fuzz_require(memchr(choice.path, '\0', sizeof(choice.path)) != NULL, "a path has no end");
    for (int axis = 0; axis < 3; axis++)
        fuzz_require(choice.scale.axis[axis] > 0 && isfinite(choice.scale.axis[axis]), "a scale is unusable");
    return 0;
}

int fuzz_asset(const uint8_t *bytes, size_t size)
{
    ng_asset asset;
    if (ng_asset_read(text_of(bytes, size), &asset) || ng_asset_decode(text_of(bytes, size), &asset))
        send_asset(&asset);
    return 0;
}

typedef struct bulk_end {
    ng_bulk_channel channel;
    ng_round_trip trip;
} bulk_end;

/// Whatever it has heard, what it says must be fit to send.
static void speak(bulk_end *end, ng_time now)
{
    static ng_message message;
    message.type = NG_MESSAGE_BULK;
    while (ng_bulk_channel_next(&end->channel, &end->trip, now, &message.bulk)) {
        ng_datagram datagram;
        ng_message_write(&message, &datagram);
        ng_flow_spend(&end->trip.pacer, datagram.size, now);
        fuzz_require(ng_message_read(&message, datagram.bytes, datagram.size, NULL),
                     "a message cannot be read back");
    }
    fuzz_require(end->channel.receiver.buffer.count <= MOST_UNREAD, "too much is kept unread");
    fuzz_require(isfinite(end->channel.window.size) && end->channel.window.size > 0,
                 "the window is unusable");
}

static void fetch(ng_asset_fetcher *fetcher, bulk_end *client, ng_time now)
{
    ng_asset_fetcher_update(fetcher, &client->channel, now);
    for (ng_asset asset; ng_asset_fetcher_take(fetcher, &asset) != 0;)
        send_asset(&asset);
    speak(client, now);
}

int fuzz_bulk(const uint8_t *bytes, size_t size)
{
    static ng_message message;
    bulk_end server = {0};
    bulk_end client = {0};
    ng_asset_answers answers = {0};
    ng_asset_fetcher *fetcher = ng_asset_fetcher_create(&(ng_asset_fetcher_desc){0});
    ng_asset_fetcher_want(fetcher, &(ng_asset_name){.text = "a"});
    ng_asset_fetcher_want(fetcher, &(ng_asset_name){.text = "b"});
    ng_time now = NG_SECOND;
    ng_bulk_channel_start(&server.channel, &server.trip, 0, now);
    ng_bulk_channel_start(&client.channel, &client.trip, 0, now);
    fetch(fetcher, &client, now);
    for (ng_datagram datagram; fuzz_take_datagram(&bytes, &size, &datagram); now += 30 * NG_MILLISECOND) {
        if (!ng_message_read(&message, datagram.bytes, datagram.size, NULL) ||
            message.type != NG_MESSAGE_BULK)
            continue;
        ng_bulk_channel_hear(&server.channel, &message.bulk, &server.trip, MOST_UNREAD, now);
        ng_bulk_channel_hear(&client.channel, &message.bulk, &client.trip, MOST_UNREAD, now);
        ng_asset_answers_update(&answers, NULL, &server.channel);
        speak(&server, now);
        fetch(fetcher, &client, now);
    }
    ng_asset_fetcher_destroy(fetcher);
    ng_bulk_channel_free(&server.channel);
    ng_bulk_channel_free(&client.channel);
    return 0;
}
