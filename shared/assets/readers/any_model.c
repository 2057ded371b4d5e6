#include "shared/assets/readers/any_model.h"

#define QUAKE_BSP 29
#define HALF_LIFE_BSP 30

static bool read_by_mark(const ng_model_source *source, ng_asset *asset, ng_error *error)
{
    static const struct {
        const char *mark;
        bool (*read)(const ng_model_source *source, ng_asset *asset, ng_error *error);
    } formats[] = {
        {"IDPO", ng_read_mdl}, {"IDP2", ng_read_md2}, {"IDP3", ng_read_md3}, {"IDSP", ng_read_sprite}};
    for (size_t i = 0; i < NG_COUNT(formats); i++)
        if (ng_bytes_start_with(source->bytes, formats[i].mark))
            return formats[i].read(source, asset, error);
    ng_byte_reader r = ng_byte_reader_at(source->bytes, 0);
    const uint32_t version = ng_read_u32(&r);
    if (version == QUAKE_BSP || version == HALF_LIFE_BSP)
        return ng_read_bsp(source, asset, error);
    return ng_fail(error, ng_bytes_start_with(source->bytes, "IDST")
                              ? "Half-Life's and Source's models are not read"
                              : "it is no MDL, MD2, MD3, BSP or sprite");
}

bool ng_read_model(const ng_model_source *source, ng_asset *asset, ng_error *error)
{
    *asset = (ng_asset){0};
    const bool is_read = read_by_mark(source, asset, error) && ng_asset_check(asset, error) &&
                         (asset->corners.count > 0 || ng_fail(error, "it has no triangles"));
    if (!is_read)
        ng_asset_free(asset);
    return is_read;
}
