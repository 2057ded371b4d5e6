// Blobs, their tables and their packs.
#include "shared/codec/blob_pack.h"
#include "tests/support/parts.h"

SUITE(blob);

static ng_blob_id random_blob(ng_random *random, ng_blobs *blobs)
{
    static const char *const names[] = {"a", "ab", "b", "\xff", "target", "targetname"};
    static const char *const values[] = {"", "1", "10", "a long value that is worth a patch", NULL};
    ng_blob_id id = 0;
    for (uint32_t i = random_below(random, 8); i > 0; i--)
        id = with_part(blobs, id, names[random_below(random, NG_COUNT(names))],
                       values[random_below(random, NG_COUNT(values))]);
    return id;
}

Test(blob, the_stored_bytes_and_id_are_pinned_and_do_not_depend_on_the_order_of_setting)
{
    ng_blobs blobs = {0};
    const ng_blob_id id = with_part(&blobs, with_part(&blobs, 0, "light", "300"), "angle", "");
    cr_assert_eq(id, with_part(&blobs, with_part(&blobs, 0, "angle", ""), "light", "300"));
    const ng_blob blob = ng_blobs_get(&blobs, id);
    cr_assert(ng_blob_equal(blob, (ng_blob){(const uint8_t *)"\5\0\0angle\5\3\0light300", 19}));
    cr_assert_eq(id, 0x7c28b67e42feefcdU);
    cr_assert(ng_blob_find(blob, ng_text_of("angle")).start != NULL, "an empty value is a value");
    cr_assert_null(ng_blob_find(blob, ng_text_of("ligh")).start);
    cr_assert_eq(with_part(&blobs, with_part(&blobs, id, "angle", NULL), "light", NULL), 0);
    ng_blobs_free(&blobs);
}

Test(blob, a_diff_is_the_patch_from_one_to_the_other)
{
    ng_random random = {.seed = 1};
    ng_blobs blobs = {0};
    ng_bytes patch = {0};
    for (int i = 0; i < 2000; i++) {
        ng_blob_id from = random_blob(&random, &blobs);
        const ng_blob_id to = random_blob(&random, &blobs);
        ng_blob_diff(ng_blobs_get(&blobs, from), ng_blobs_get(&blobs, to), &patch);
        CHECK((patch.count == 0) == (from == to), "case %d", i);
        CHECK(ng_blobs_patch(&blobs, &from, ng_blob_of(&patch)) && from == to, "case %d", i);
    }
    cr_assert_gt(blobs.records.count, 1000);
    free(patch.items);
    ng_blobs_free(&blobs);
}

Test(blob, malformed_ones_are_refused)
{
    const struct {
        const char *why, *bytes;
        size_t size;
    } cases[] = {{"cut short", "\1\2\0a1", 5},          {"no name", "\0\1\0x", 4},
                 {"out of order", "\1\0\0b\1\0\0a", 8}, {"a name twice", "\1\0\0a\1\0\0a", 8},
                 {"no value", "\1\xff\xffz", 4},        {"a byte over", "\1\0\0a\1", 5}};
    ng_blobs blobs = {0};
    ng_blob_id id = 7;
    for (size_t i = 0; i < NG_COUNT(cases); i++)
        cr_assert_not(ng_blobs_add(&blobs, (ng_blob){(const uint8_t *)cases[i].bytes, cases[i].size}, &id),
                      "%s", cases[i].why);
    cr_assert(id == 7 && blobs.size == 0);
}

Test(blob, the_largest_fits_and_a_byte_more_is_refused)
{
    static const char filler[NG_LARGEST_BLOB];
    ng_blobs blobs = {0};
    ng_blob_id id = 0;
    cr_assert_not(ng_blobs_set(&blobs, &id, (ng_blob_part){{filler, NG_LONGEST_PART_NAME + 1}, {filler, 0}}));
    cr_assert_not(ng_blobs_set(&blobs, &id, (ng_blob_part){{"a", 1}, {filler, NG_LARGEST_BLOB - 3}}));
    cr_assert(ng_blobs_set(&blobs, &id, (ng_blob_part){{"a", 1}, {filler, NG_LARGEST_BLOB - 4}}));
    const ng_blob_id full = id;
    cr_assert_not(ng_blobs_set(&blobs, &id, (ng_blob_part){{"b", 1}, {filler, 0}}));
    cr_assert(id == full && blobs.size == NG_LARGEST_BLOB);
    ng_blobs_free(&blobs);
}

Test(blob, one_goes_with_its_last_reference)
{
    ng_blobs blobs = {0};
    const ng_blob_id id = with_part(&blobs, 0, "a", "1");
    cr_assert(with_part(&blobs, 0, "a", "1") == id && blobs.size == 5);
    ng_blobs_release(&blobs, id);
    cr_assert(ng_blobs_has(&blobs, id));
    ng_blobs_release(&blobs, id);
    cr_assert(!ng_blobs_has(&blobs, id) && blobs.size == 0);
    ng_blobs_free(&blobs);
}

Test(blob, one_with_the_hash_of_another_is_refused)
{
    ng_blobs first = {0};
    ng_blobs second = {0};
    const ng_blob_id id = add_colliding_blobs(&first, &second);
    ng_blobs inner = {.outer = &first};
    ng_packer packer = {0};
    ng_packer_add(&packer, &second, id, 0);
    cr_assert_not(ng_blobs_add(&inner, ng_blobs_get(&second, id), &(ng_blob_id){0}));
    cr_assert_not(ng_blobs_copy(&first, &second, id));
    cr_assert_not(ng_unpack(ng_packer_result(&packer), &inner));
    cr_assert_eq(inner.size, 0);
    ng_packer_free(&packer);
    ng_blobs_free(&first);
    ng_blobs_free(&second);
}

static bool holds_only_valid_blobs(const ng_blobs *blobs)
{
    for (size_t i = 0; i < blobs->records.count; i++) {
        const ng_blob blob = ng_blobs_get(blobs, blobs->records.keys[i]);
        if (!ng_blob_is_valid(blob) || ng_blob_hash(blob) != blobs->records.keys[i])
            return false;
    }
    return true;
}

Test(blob, a_pack_gives_its_blobs_and_a_damaged_one_gives_nothing_invalid)
{
    ng_random random = {.seed = 2};
    size_t refused = 0;
    for (int i = 0; i < 1000; i++) {
        ng_blobs known = {0};
        ng_blobs sent = {.outer = &known};
        ng_blobs received = {.outer = &known};
        ng_packer packer = {0};
        ng_blob_id ids[6];
        for (size_t j = 0; j < NG_COUNT(ids); j++) {
            const ng_blob_id base = random_blob(&random, &known);
            ids[j] = j % 2 == 0 ? with_part(&sent, base, "new", "1") : random_blob(&random, &sent);
            ng_packer_add(&packer, &sent, ids[j], base);
        }
        CHECK(ng_unpack(ng_packer_result(&packer), &received), "case %d", i);
        for (size_t j = 0; j < NG_COUNT(ids); j++)
            CHECK(ng_blob_equal(ng_blobs_get(&received, ids[j]), ng_blobs_get(&sent, ids[j])), "case %d", i);
        packer.bytes.items[random_below(&random, packer.bytes.count)] ^= (uint8_t)(1 << i % 8);
        packer.bytes.count -= i % 3 == 0 ? random_below(&random, packer.bytes.count) : 0;
        refused += !ng_unpack(ng_packer_result(&packer), &received);
        CHECK(holds_only_valid_blobs(&received), "case %d", i);
        ng_packer_free(&packer);
        ng_blobs_free(&received);
        ng_blobs_free(&sent);
        ng_blobs_free(&known);
    }
    cr_assert_gt(refused, 300);
}
