#pragma once

#include "client/ui/gui/ui.h"
#include "client/ui/inspector/output_summary.h"

/// A row for each of the selection's outputs, which opens to its fields, and a last one that adds an output.
void ng_output_rows_draw(const ng_ui *ui, const ng_output_summary *summary);
