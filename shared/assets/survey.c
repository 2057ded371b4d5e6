#include "shared/assets/survey.h"

#include "shared/assets/entity_model.h"
#include "shared/map/compile/source.h"

#include <strings.h>

typedef struct surveyor {
    ng_asset_finder *finder;
    bool decodes;
    ng_table seen;
    ng_survey survey;
} surveyor;

static void count(surveyor *s, ng_asset_type type, ng_text text)
{
    const size_t before = s->seen.count;
    ng_table_put(&s->seen, ng_text_hash(text) + type);
    if (s->seen.count == before || text.length == 0)
        return;
    const ng_asset_name name = ng_asset_name_make(type, text);
    ng_asset_tally *tally = type == NG_ASSET_TEXTURE ? &s->survey.textures : &s->survey.models;
    ng_asset asset = {0};
    if (s->decodes ? ng_asset_finder_load(s->finder, &name, &asset) : ng_asset_finder_has(s->finder, &name))
        tally->found++;
    else
        NG_PUSH(tally->missing, ng_text_copy(text));
    ng_asset_free(&asset);
}

static int compare_names(const void *a, const void *b)
{
    return strcasecmp(*(char *const *)a, *(char *const *)b);
}

ng_survey ng_survey_make(ng_asset_finder *finder, const ng_level *level, bool decodes)
{
    surveyor s = {finder, decodes, .seen = NG_TABLE_OF(char)};
    ng_map map;
    ng_level_parse_source(level, &map);
    NG_EACH (const ng_map_face, face, map.faces)
        count(&s, NG_ASSET_TEXTURE, face->texture);
    NG_EACH (const ng_map_patch, patch, map.patches)
        count(&s, NG_ASSET_TEXTURE, patch->texture);
    ng_map_free(&map);
    NG_EACH (const ng_prop, prop, level->initial_props) {
        if (!ng_kind_is_entity(&level->kinds.items[prop->kind]))
            continue;
        const ng_entity_model model = ng_entity_model_of(level, ng_key_index_get(&level->keys, prop->entity));
        count(&s, NG_ASSET_MODEL, ng_text_of(model.name.text));
    }
    NG_SORT(s.survey.textures.missing, compare_names);
    NG_SORT(s.survey.models.missing, compare_names);
    ng_table_free(&s.seen);
    return s.survey;
}

static void free_tally(ng_asset_tally *tally)
{
    NG_EACH (char *, name, tally->missing)
        free(*name);
    free(tally->missing.items);
}

void ng_survey_free(ng_survey *survey)
{
    free_tally(&survey->textures);
    free_tally(&survey->models);
}
