#include "core/notes.h"

#include <syclit/notes.h>

static void (*on_emulated)(const char *what);
static void (*on_reference)(void);

void notes_listen(void (*emulated)(const char *what), void (*reference)(void)) {
  on_emulated = emulated;
  on_reference = reference;
}

void t_note_emulated(const char *what) {
  if (on_emulated)
    on_emulated(what);
}

void t_note_reference(void) {
  if (on_reference)
    on_reference();
}
