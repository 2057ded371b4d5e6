#include "shared/assets/entity_model.h"

#include "shared/assets/model_expression.h"

#include <string.h>

static double number_of(ng_keys keys, const char *name)
{
    double number = 0;
    ng_keys_numbers(keys, name, &number, 1);
    return number;
}

/// By the keys that games and editors have in common.
static bool choose_by_keys(ng_text path, ng_keys keys, ng_model_choice *choice)
{
    *choice = (ng_model_choice){"", number_of(keys, "skin"), number_of(keys, "frame"), ng_dv(1, 1, 1)};
    if (path.length < sizeof(choice->path))
        memcpy(choice->path, path.start, path.length);
    if (!ng_model_scale_read(ng_keys_value(keys, "modelscale_vec"), &choice->scale))
        ng_model_scale_read(ng_keys_value(keys, "modelscale"), &choice->scale);
    return path.length > 0;
}

static bool choose_by_helper(const ng_member_def *helper, ng_keys keys, ng_model_choice *choice)
{
    const ng_text name = ng_text_of(helper->name);
    if (ng_text_is(name, "model"))
        return ng_model_expression_evaluate(ng_text_of(helper->help), keys, choice);
    if (!NG_TEXT_ANY(ng_text_is, name, "studio", "studioprop", "sprite", "iconsprite"))
        return false;
    const ng_text own = ng_keys_value(keys, "model");
    return choose_by_keys(own.length > 0 && !ng_text_is(name, "iconsprite") ? own : ng_text_of(helper->value),
                          keys, choice);
}

ng_entity_model ng_entity_model_of(const ng_level *level, ng_keys keys)
{
    const ng_class_def *def = ng_class_defs_find(&level->class_defs, ng_keys_value(keys, "classname"));
    ng_model_choice choice;
    bool is_chosen = false;
    for (size_t i = def != NULL ? def->members[NG_MEMBER_HELPER].count : 0; i-- > 0 && !is_chosen;)
        is_chosen = choose_by_helper(def->members[NG_MEMBER_HELPER].items[i], keys, &choice);
    if (!is_chosen)
        choose_by_keys(ng_keys_value(keys, "model"), keys, &choice);
    const char *path = choice.path + (choice.path[0] == ':');
    ng_entity_model model = {ng_asset_name_make(NG_ASSET_MODEL, ng_text_of(path[0] != '*' ? path : "")),
                             choice.scale};
    model.name.skin = (uint16_t)ng_clamp(choice.skin, 0, UINT16_MAX);
    model.name.frame = (uint16_t)ng_clamp(choice.frame, 0, UINT16_MAX);
    return model;
}
