// Saves the selection as a file for --props.
#pragma once

#include "client/launcher/launcher.h"
#include "client/workspace.h"

/// Does what the dialog has asked for. It either closes that and sets `news`, or shows the cause in it.
void ng_save_prefab(ng_launcher *launcher, const ng_workspace *workspace, ng_error *news);
