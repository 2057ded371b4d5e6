#pragma once

/// A message for the user, passed by value.
typedef struct ng_sentence {
    char text[400];
} ng_sentence;
