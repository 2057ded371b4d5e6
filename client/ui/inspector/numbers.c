#include "client/ui/inspector/numbers.h"

#include <stdio.h>

bool ng_ui_check_number(const ng_ui *ui, const char *name, const char *text)
{
    double number = 0;
    if (ng_text_to_number(ng_text_trim(ng_text_of(text)), &number))
        return true;
    ng_sentence refusal;
    snprintf(refusal.text, sizeof(refusal.text), "%s takes a number, not '%s'", name,
             ng_text_excerpt(ng_text_of(text)).text);
    ng_ui_ask_with_text(ui, (ng_ui_action){NG_UI_TELL, 0}, refusal.text);
    return false;
}
